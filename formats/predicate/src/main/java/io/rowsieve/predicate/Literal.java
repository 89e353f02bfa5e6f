package io.rowsieve.predicate;

import static io.rowsieve.predicate.internal.value.PredicateLimits.MAX_DIGITS;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A constant in a predicate. It is converted to the column's type when a file is pruned; a literal that has no certain
 * meaning for the column rules nothing out. Immutable and thread-safe.
 */
@SuppressWarnings("exports") // JSpecify is needed only to compile.
public final class Literal {
    /** SQL's NULL. */
    public static final Literal NULL = new Literal(null);

    private final @Nullable Object value;

    private Literal(@Nullable Object value) {
        this.value = value;
    }

    /** A boolean. */
    public static Literal of(boolean value) {
        return new Literal(value);
    }

    /** A whole number, for integer, decimal and floating-point columns. */
    public static Literal of(long value) {
        return new Literal(BigDecimal.valueOf(value));
    }

    /** A floating-point number. See {@link NanOrder} for the zeros and NaN. In pruning, a NaN rules nothing out. */
    public static Literal of(double value) {
        return new Literal(value);
    }

    /**
     * An exact number, for integer, decimal and floating-point columns.
     *
     * @throws IllegalArgumentException if it has more than 2,000 digits, or an exponent beyond that
     */
    public static Literal of(BigDecimal value) {
        if (value.precision() > MAX_DIGITS || Math.abs((long) value.scale()) > MAX_DIGITS) {
            throw new IllegalArgumentException("a number's digits and exponent are limited to " + MAX_DIGITS);
        }
        return new Literal(value);
    }

    /** Text, which is compared as UTF-8 bytes, for text and binary columns. */
    public static Literal of(String value) {
        return new Literal(Objects.requireNonNull(value));
    }

    /** A day of the proleptic Gregorian calendar. Against a timestamp column it is that day's midnight. */
    public static Literal of(LocalDate value) {
        return new Literal(Objects.requireNonNull(value));
    }

    /** A wall-clock reading. Against a column of instants it is read as UTC. */
    public static Literal of(LocalDateTime value) {
        return new Literal(Objects.requireNonNull(value));
    }

    /** An instant, for columns of instants. */
    public static Literal of(Instant value) {
        return new Literal(Objects.requireNonNull(value));
    }

    /** A copy of some bytes, for binary and text columns. */
    public static Literal copyOf(byte[] value) {
        return new Literal(value.clone());
    }

    /**
     * Returns null for {@link #NULL}, or else a {@code Boolean}, {@code BigDecimal}, {@code Double}, {@code String},
     * {@code LocalDate}, {@code LocalDateTime}, {@code Instant} or a fresh {@code byte[]}.
     */
    public @Nullable Object value() {
        return value instanceof byte[] bytes ? bytes.clone() : value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Literal that && Objects.deepEquals(value, that.value);
    }

    @Override
    public int hashCode() {
        return value instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(value);
    }

    /** Returns the literal as SQL text. */
    @Override
    public String toString() {
        if (value instanceof String text) {
            return "'" + text.replace("'", "''") + "'";
        }
        if (value instanceof byte[] bytes) {
            return "X'" + HexFormat.of().formatHex(bytes) + "'";
        }
        if (value instanceof LocalDate) {
            return "DATE '" + value + "'";
        }
        if (value instanceof LocalDateTime || value instanceof Instant) {
            return "TIMESTAMP '" + value.toString().replace('T', ' ') + "'";
        }
        return value == null ? "NULL" : value.toString();
    }
}

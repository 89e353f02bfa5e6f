package io.rowsieve.predicate.table;

import io.rowsieve.Keys;
import io.rowsieve.internal.Access;
import io.rowsieve.internal.compare.Comparisons;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.WideKeys;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a column's values mean, which its {@link Keys} do not say. Each type takes its keys in any layout, dictionaries
 * and runs included. Immutable and thread-safe.
 */
@SuppressWarnings("exports") // JSpecify is needed only to compile.
public final class ColumnType {
    private static final String INTEGERS = "ints or signed longs";
    private static final int MAX_LONG_DIGITS = 18;

    /** Booleans, as the integers 0 and 1. */
    public static final ColumnType BOOLEAN = ofIntegers("boolean", Domain.bool());

    /** Integers that fit a long: ints with or without a sign, and signed longs. */
    public static final ColumnType INTEGER = ofIntegers("integer", Domain.integer());

    /** Longs that are {@link Keys#unsigned()}. */
    public static final ColumnType UNSIGNED_LONG =
            new ColumnType("unsigned long", Domain.unsignedInteger(), "unsigned longs", ColumnType::areUnsignedLongs);

    /** Floats. They are widened to meet a literal, so compare one with {@code Literal.of(0.1f)} and not 0.1. */
    public static final ColumnType FLOAT = ofKeys("float", Domain.float32(), Keys.Type.FLOAT);

    /** Doubles. */
    public static final ColumnType DOUBLE = ofKeys("double", Domain.float64(), Keys.Type.DOUBLE);

    /** Integers that count days from 1970-01-01, in the proleptic Gregorian calendar. */
    public static final ColumnType DATE = ofIntegers("date", Domain.date());

    /** Text as UTF-8, or other bytes. They compare unsigned, with no collation or padding. */
    public static final ColumnType BYTES = ofKeys("bytes", Domain.bytes(), Keys.Type.BYTES);

    /** The 16 bytes of UUIDs, which a literal may also spell as text. */
    public static final ColumnType UUID = ofKeys("uuid", Domain.uuid(), Keys.Type.BYTES);

    /** Any other type, which can only be tested for null. Any keys that have its nulls will do. */
    public static final ColumnType OTHER = new ColumnType("other", Domain.opaque(), "any keys", keys -> true);

    final Domain domain;
    private final String name;
    private final String keysWanted;
    private final Predicate<Keys> takes;

    private ColumnType(String name, Domain domain, String keysWanted, Predicate<Keys> takes) {
        this.name = name;
        this.domain = domain;
        this.keysWanted = keysWanted;
        this.takes = takes;
    }

    /**
     * Decimals: keys of this scale and at most this precision, or the unscaled values as integers.
     *
     * @throws IllegalArgumentException unless the precision is from 1 to 38, and the scale from 0 to 127
     */
    public static ColumnType decimal(int precision, int scale) {
        String name = "decimal(" + precision + "," + scale + ")";
        if (precision < 1 || precision > WideKeys.MAX_DIGITS || scale < 0 || scale > Byte.MAX_VALUE) {
            throw new IllegalArgumentException(name + " needs a precision of 1 to 38 and a scale of 0 to 127");
        }
        return new ColumnType(
                name,
                precision <= MAX_LONG_DIGITS ? Domain.decimal(scale) : Domain.wideDecimal(scale),
                "decimals of that scale and no more digits, or " + INTEGERS,
                keys -> areIntegers(keys) || Comparisons.areDecimals(keys, precision, scale));
    }

    /**
     * Readings of a wall clock, as integers that count from 1970-01-01 00:00.
     *
     * @throws IllegalArgumentException if the unit is longer than a second
     */
    public static ColumnType timestamp(TimeUnit unit) {
        return ofIntegers("timestamp in " + lower(unit), Domain.timestamp(Domain.digitsOf(unit), false));
    }

    /**
     * Instants, as integers that count from 1970-01-01 00:00 in UTC.
     *
     * @throws IllegalArgumentException if the unit is longer than a second
     */
    public static ColumnType instant(TimeUnit unit) {
        return ofIntegers("instant in " + lower(unit), Domain.timestamp(Domain.digitsOf(unit), true));
    }

    /** Returns what a column of this type needs, or null if these keys are that. */
    @Nullable
    String objectionTo(Keys keys) {
        if (Comparisons.hideValues(keys)) {
            return "the values of one column, and not hashes";
        }
        return takes.test(keys) ? null : keysWanted;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnType that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }

    private static ColumnType ofIntegers(String name, Domain domain) {
        return new ColumnType(name, domain, INTEGERS, ColumnType::areIntegers);
    }

    private static ColumnType ofKeys(String name, Domain domain, Keys.Type type) {
        return new ColumnType(name, domain, "keys of the type " + type, keys -> keys.type() == type);
    }

    private static boolean areIntegers(Keys keys) {
        return keys.type() == Keys.Type.INT || (keys.type() == Keys.Type.LONG && !areUnsignedLongs(keys));
    }

    private static boolean areUnsignedLongs(Keys keys) {
        return keys.type() == Keys.Type.LONG && Access.get().isUnsigned(keys);
    }

    private static String lower(TimeUnit unit) {
        return unit.name().toLowerCase(Locale.ROOT);
    }
}

package io.rowsieve.spark.internal.catalyst;

import io.rowsieve.predicate.Literal;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Single values of a Spark column in a plain form, which can be kept, compared and sent: a {@code Long} for an integer, a
 * date or a timestamp, or a {@code Boolean}, a {@code Double}, a {@code BigDecimal} or a {@code byte[]}.
 */
public final class Values {
    private Values() {}

    /** Copies a value as a row or a literal holds it. Gives nothing for a null, or a kind that has no plain form. */
    public static Optional<Object> plain(@Nullable Object value) {
        if (value instanceof Double || value instanceof Float) {
            return Optional.of(((Number) value).doubleValue());
        } else if (value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte) {
            return Optional.of(((Number) value).longValue());
        } else if (value instanceof Decimal decimal) {
            return Optional.of(decimal.toJavaBigDecimal());
        } else if (value instanceof UTF8String text) {
            return Optional.of(text.getBytes().clone());
        } else if (value instanceof byte[] bytes) {
            return Optional.of(bytes.clone());
        }
        return value instanceof Boolean ? Optional.of(value) : Optional.empty();
    }

    public static Literal literal(@Nullable Object plain, DataType type) {
        if (plain instanceof Long number) {
            if (type instanceof DateType) {
                return Literal.of(LocalDate.ofEpochDay(number));
            }
            // A column of instants reads a time without an offset as UTC.
            return isTimestamp(type)
                    ? Literal.of(LocalDateTime.ofInstant(Instant.EPOCH.plus(number, ChronoUnit.MICROS), ZoneOffset.UTC))
                    : Literal.of(number);
        } else if (plain instanceof Double real) {
            return Literal.of(real);
        } else if (plain instanceof BigDecimal decimal) {
            return Literal.of(decimal);
        } else if (plain instanceof Boolean truth) {
            return Literal.of(truth);
        }
        return plain == null ? Literal.NULL : Literal.copyOf((byte[]) plain);
    }

    public static boolean isTimestamp(DataType type) {
        return type instanceof TimestampType || type instanceof TimestampNTZType;
    }

    /** Spark's order of two plain values of one column: NaN is the greatest, and the two zeros are equal. */
    @SuppressWarnings("unchecked") // They are of one class.
    public static int compare(Object one, Object other) {
        if (one instanceof Double real) {
            return Double.compare(real + 0.0, (Double) other + 0.0);
        }
        return one instanceof byte[] bytes
                ? Arrays.compareUnsigned(bytes, (byte[]) other)
                : ((Comparable<Object>) one).compareTo(other);
    }
}

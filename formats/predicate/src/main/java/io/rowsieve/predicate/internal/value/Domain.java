package io.rowsieve.predicate.internal.value;

import io.rowsieve.Keys;
import io.rowsieve.predicate.NanOrder;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a column's values mean, how they are ordered, and how they become Bloom filter keys. Each factory names the form
 * that statistics and {@link Points} take for it: longs, doubles, wide numbers or bytes. Immutable.
 *
 * @param scale digits after the point; for padded text, its length in code points
 * @param encoder null if the column has no filters to ask
 * @param order how floats compare, if literals are to be read as one engine does. Null allows for every engine
 */
public record Domain(
        Kind kind,
        Form form,
        int scale,
        DayCount days,
        @Nullable KeyEncoder encoder,
        boolean mayLackPadding,
        @Nullable NanOrder order) {
    /**
     * Turns values into the keys that the file's writer put into its filters. Files whose encoders are equal share the
     * hashes of a list, so an encoder serves one format, and should be a constant or a record.
     */
    @FunctionalInterface
    public interface KeyEncoder {
        /**
         * Returns one key for each value, in order, or null if the filters cannot be asked about them. A value too large
         * for the column's width may be given any key: that can only keep a group.
         */
        @Nullable
        Keys encode(Points values);
    }

    public enum Kind {
        BOOLEAN,
        NUMBER,
        FLOAT,
        DOUBLE,
        DATE,
        WALL_CLOCK,
        INSTANT,
        BYTES,
        UUID,
        OPAQUE
    }

    public enum Form {
        SIGNED,
        UNSIGNED,
        OBJECT
    }

    private static final BigDecimal LONG_MIN = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal LONG_MAX = BigDecimal.valueOf(Long.MAX_VALUE);
    private static final BigDecimal UNSIGNED_MAX = LONG_MAX.subtract(LONG_MIN);

    private static Domain of(Kind kind, Form form, int scale) {
        // Scales come from files, and rescaling by a huge one would not end.
        boolean usable = kind == Kind.BYTES || (scale >= 0 && scale <= 1_000);
        return usable ? new Domain(kind, form, scale, DayCount.PROLEPTIC, null, false, null) : opaque();
    }

    /** A type of which only IS NULL can be judged. */
    public static Domain opaque() {
        return of(Kind.OPAQUE, Form.SIGNED, 0);
    }

    /** Longs: 0 is false and 1 is true. */
    public static Domain bool() {
        return of(Kind.BOOLEAN, Form.SIGNED, 0);
    }

    /** Longs: signed integers of any width. */
    public static Domain integer() {
        return decimal(0);
    }

    /** Longs: unsigned integers of any width, zero-extended to 64 bits. */
    public static Domain unsignedInteger() {
        return of(Kind.NUMBER, Form.UNSIGNED, 0);
    }

    /** Longs: unscaled decimals. */
    public static Domain decimal(int scale) {
        return of(Kind.NUMBER, Form.SIGNED, scale);
    }

    /** Wide numbers: decimals with at most {@code scale} digits after the point. */
    public static Domain wideDecimal(int scale) {
        return of(Kind.NUMBER, Form.OBJECT, scale);
    }

    /** Doubles: widened floats. An encoder narrows them with a cast. */
    public static Domain float32() {
        return of(Kind.FLOAT, Form.SIGNED, 0);
    }

    /** Doubles. */
    public static Domain float64() {
        return of(Kind.DOUBLE, Form.SIGNED, 0);
    }

    /** Longs: days since 1970-01-01. */
    public static Domain date() {
        return of(Kind.DATE, Form.SIGNED, 0);
    }

    /** Longs: milliseconds (3 digits), microseconds (6) or nanoseconds (9) since 1970, in UTC or on the wall clock. */
    public static Domain timestamp(int fractionDigits, boolean instant) {
        return of(instant ? Kind.INSTANT : Kind.WALL_CLOCK, Form.SIGNED, fractionDigits);
    }

    /** The digits that a unit has after the point of a second. It must be no longer than one. */
    public static int digitsOf(TimeUnit unit) {
        return switch (unit) {
            case SECONDS -> 0;
            case MILLISECONDS -> 3;
            case MICROSECONDS -> 6;
            case NANOSECONDS -> 9;
            default -> throw new IllegalArgumentException("timestamps are not counted in " + unit);
        };
    }

    /** Wide numbers: seconds since 1970 with nine digits after the point. */
    public static Domain wideTimestamp(boolean instant) {
        return of(instant ? Kind.INSTANT : Kind.WALL_CLOCK, Form.OBJECT, 9);
    }

    /** Bytes: binary, or text as UTF-8. */
    public static Domain bytes() {
        return paddedText(0);
    }

    /** Bytes: UTF-8, padded with spaces to a number of code points. The caller bounds that number. */
    public static Domain paddedText(int length) {
        return of(Kind.BYTES, Form.OBJECT, length);
    }

    /** The code points that values are padded to, or 0. */
    public int paddedLength() {
        return kind == Kind.BYTES ? scale : 0;
    }

    /** Bytes: the 16 big-endian bytes of a UUID, which a literal may also spell in 36 characters. */
    public static Domain uuid() {
        return of(Kind.UUID, Form.OBJECT, 0);
    }

    /** Returns this domain with dates and timestamps counted in another calendar than the proleptic one. */
    public Domain countedIn(DayCount calendar) {
        return new Domain(kind, form, scale, calendar, encoder, mayLackPadding, order);
    }

    /** Returns this domain with Bloom filters. Without this, no filter is asked for. */
    public Domain withFilterKeys(KeyEncoder keys) {
        return new Domain(kind, form, scale, days, keys, mayLackPadding, order);
    }

    /** Returns this domain of padded text, for bounds that may hold the values with their padding or without. */
    public Domain orUnpadded() {
        return new Domain(kind, form, scale, days, encoder, true, order);
    }

    /** Returns this domain as one engine has it: with floats widened to doubles, and compared in one way. */
    public Domain comparedBy(NanOrder rule) {
        return isFloatingPoint() ? new Domain(Kind.DOUBLE, form, scale, days, encoder, mayLackPadding, rule) : this;
    }

    /** Equal for two domains that convert every literal alike. */
    Object ordering() {
        return Arrays.asList(kind, form, scale, days, order);
    }

    public boolean isTimestamp() {
        return kind == Kind.WALL_CLOCK || kind == Kind.INSTANT;
    }

    public boolean isBytes() {
        return kind == Kind.BYTES || kind == Kind.UUID;
    }

    public boolean isFloatingPoint() {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    /** XORed into a long, it makes the domain's order the signed one. */
    public long bias() {
        return form == Form.UNSIGNED ? Long.MIN_VALUE : 0;
    }

    /** -1 if a value of a {@link Reading} is below all that the form can hold, 1 if it is above, else 0. */
    public int outside(Object value) {
        if (form == Form.OBJECT) {
            return 0;
        }
        BigDecimal number = (BigDecimal) value;
        if (number.compareTo(form == Form.SIGNED ? LONG_MIN : BigDecimal.ZERO) < 0) {
            return -1;
        }
        return number.compareTo(form == Form.SIGNED ? LONG_MAX : UNSIGNED_MAX) > 0 ? 1 : 0;
    }

    /** Sorts values of {@link Reading}s, leaving out those that the form cannot hold. */
    public Points points(List<Object> values) {
        if (form == Form.OBJECT) {
            return Points.ofObjects(values);
        }
        long[] longs = new long[values.size()];
        int count = 0;
        for (Object value : values) {
            if (outside(value) == 0) {
                longs[count++] = ((BigDecimal) value).longValue();
            }
        }
        return Points.ofLongs(longs, count, bias());
    }
}

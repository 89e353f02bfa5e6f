package io.rowsieve.parquet;

import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.parquet.Annotation.Kind;
import io.rowsieve.predicate.internal.index.Statistics;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.Points;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;

/**
 * A column's type: how its values are ordered, how its bounds are encoded, and which bytes its filters hash.
 *
 * @param fixedLength the bytes in a value of {@link PhysicalType#FIXED_LEN_BYTE_ARRAY}
 */
record ValueType(PhysicalType physical, int fixedLength, Annotation annotation) implements Domain.KeyEncoder {
    /** Twice the widest decimal in use, Arrow's 256 bits. */
    private static final int MAX_DECIMAL_BYTES = 64;

    private static final int UTF8_CONTINUATION = 0x80;
    private static final long SECONDS_PER_DAY = 86_400;

    /** Whether the annotation is one that the format allows on this physical type, and that has an order. */
    boolean isComparable() {
        return switch (annotation.kind()) {
            case NONE -> physical != PhysicalType.INT96 && physical != PhysicalType.NONE;
            case SIGNED, UNSIGNED -> physical == (annotation.size() == 64 ? PhysicalType.INT64 : PhysicalType.INT32);
            case DECIMAL ->
                physical == PhysicalType.FIXED_LEN_BYTE_ARRAY
                        ? fixedLength > 0 && fixedLength <= MAX_DECIMAL_BYTES
                        : physical.isInteger() || physical == PhysicalType.BYTE_ARRAY;
            case DATE -> physical == PhysicalType.INT32;
            case TIME -> physical.isInteger();
            case INSTANT, WALL_CLOCK -> physical == PhysicalType.INT64;
            case TEXT -> physical.isBytes();
            case UUID -> physical == PhysicalType.FIXED_LEN_BYTE_ARRAY && fixedLength == 16;
            case COLLECTION, OPAQUE -> false;
        };
    }

    boolean is(Kind kind) {
        return annotation.kind() == kind;
    }

    boolean isByteArray() {
        return physical == PhysicalType.BYTE_ARRAY;
    }

    boolean isFloatingPoint() {
        return physical == PhysicalType.FLOAT || physical == PhysicalType.DOUBLE;
    }

    boolean isDecimalInBytes() {
        return is(Kind.DECIMAL) && physical.isBytes();
    }

    /** Whether the signed comparison behind the deprecated bounds is this type's own order. */
    boolean hasSignedOrder() {
        return !physical.isBytes() && annotation.kind() != Kind.UNSIGNED;
    }

    Domain domain() {
        if (!isComparable()) {
            return Domain.opaque();
        }
        // Writers add no booleans to a filter, and may pad a decimal of variable length with any number of sign bytes.
        boolean probed = physical != PhysicalType.BOOLEAN && !(is(Kind.DECIMAL) && isByteArray());
        return probed ? ordering().withFilterKeys(this) : ordering();
    }

    private Domain ordering() {
        int size = annotation.size();
        return switch (annotation.kind()) {
            case UNSIGNED -> Domain.unsignedInteger();
            case DECIMAL -> physical.isBytes() ? Domain.wideDecimal(size) : Domain.decimal(size);
            case DATE -> Domain.date();
            case UUID -> Domain.uuid();
            case INSTANT, WALL_CLOCK -> Domain.timestamp(size, annotation.kind() == Kind.INSTANT);
            default ->
                switch (physical) {
                    case BOOLEAN -> Domain.bool();
                    case FLOAT -> Domain.float32();
                    case DOUBLE -> Domain.float64();
                    case INT32, INT64 -> Domain.integer();
                    default -> Domain.bytes();
                };
        };
    }

    /** Whether a bound may be a value of this type, or one that was shortened. */
    boolean admits(byte[] bound) {
        if (!isWhole(bound)) {
            return false;
        }
        if (isDecimalInBytes()) {
            return toDecimal(bound).precision() <= annotation.precision();
        }
        if (physical.isBytes()) {
            return isByteArray() || bound.length <= fixedLength;
        }
        return isFloatingPoint() || isInRange(toLong(bound));
    }

    /** Decodes a pair of bounds that this type {@link #admits}. */
    void setBounds(byte[] min, byte[] max, Statistics into) {
        if (isDecimalInBytes()) {
            into.wideBounds(toDecimal(min), toDecimal(max));
        } else if (physical.isBytes()) {
            into.byteBounds(min, max);
        } else if (isFloatingPoint()) {
            into.doubleBounds(toDouble(min), toDouble(max));
        } else {
            into.longBounds(toLong(min), toLong(max));
        }
    }

    /** Orders bounds that this type {@link #admits}. The zeros are equal, and NaN is above every number. */
    int compare(byte[] left, byte[] right) {
        if (isDecimalInBytes()) {
            return toDecimal(left).compareTo(toDecimal(right));
        } else if (physical.isBytes()) {
            return Arrays.compareUnsigned(left, right);
        } else if (isFloatingPoint()) {
            return Double.compare(toDouble(left) + 0.0, toDouble(right) + 0.0);
        }
        return is(Kind.UNSIGNED)
                ? Long.compareUnsigned(toLong(left), toLong(right))
                : Long.compare(toLong(left), toLong(right));
    }

    /** Whether a bound may be the start of a longer one, with its last character raised if it is a maximum. */
    boolean mayBeCutFrom(byte[] bound, byte[] longer) {
        if (!physical.isBytes() || is(Kind.DECIMAL) || bound.length == 0 || bound.length >= longer.length) {
            return false;
        }
        int differs = Arrays.mismatch(bound, longer);
        for (int at = differs + 1; at < bound.length; at++) {
            if ((bound[at] & 0xC0) != UTF8_CONTINUATION) {
                return false;
            }
        }
        return differs == bound.length || bound[differs] == (byte) (longer[differs] + 1);
    }

    /** For a date, a time or a timestamp, how many of its units make a day. Otherwise 0. */
    long unitsPerDay() {
        return switch (annotation.kind()) {
            case DATE -> 1;
            case TIME, INSTANT, WALL_CLOCK ->
                SECONDS_PER_DAY * BigInteger.TEN.pow(annotation.size()).longValueExact();
            default -> 0;
        };
    }

    boolean isWhole(byte[] bound) {
        return switch (physical) {
            case BOOLEAN -> bound.length == 1;
            case INT32, FLOAT -> bound.length == Integer.BYTES;
            case INT64, DOUBLE -> bound.length == Long.BYTES;
            case BYTE_ARRAY -> !isDecimalInBytes() || (bound.length > 0 && bound.length <= MAX_DECIMAL_BYTES);
            default -> !isDecimalInBytes() || bound.length == fixedLength;
        };
    }

    /** A value beyond the type is read as another number or as null, if the bound is not simply wrong. */
    boolean isInRange(long value) {
        int unused = Long.SIZE - annotation.size();
        return switch (annotation.kind()) {
            case SIGNED -> value << unused >> unused == value;
            case UNSIGNED -> value << unused >>> unused == value;
            case DECIMAL -> BigDecimal.valueOf(value).precision() <= annotation.precision();
            case TIME -> value >= 0 && value <= unitsPerDay();
            default -> physical != PhysicalType.BOOLEAN || value == 0 || value == 1;
        };
    }

    long toLong(byte[] bound) {
        Memory bytes = Memory.wrap(bound);
        return switch (physical) {
            case BOOLEAN -> bound[0];
            case INT32 ->
                annotation.kind() == Kind.UNSIGNED ? Integer.toUnsignedLong(bytes.getInt(0)) : (long) bytes.getInt(0);
            default -> bytes.getLong(0);
        };
    }

    /** Of a floating-point bound that this type {@link #admits}. */
    boolean isFinite(byte[] bound) {
        return Double.isFinite(toDouble(bound));
    }

    private double toDouble(byte[] bound) {
        Memory bytes = Memory.wrap(bound);
        return physical == PhysicalType.FLOAT
                ? (double) Float.intBitsToFloat(bytes.getInt(0))
                : Double.longBitsToDouble(bytes.getLong(0));
    }

    private BigDecimal toDecimal(byte[] bound) {
        return new BigDecimal(new BigInteger(bound), annotation.size());
    }

    /** A filter hashes the stored bytes, so floats go in as integers of the same bits. */
    @Override
    public Keys encode(Points values) {
        if (physical.isBytes()) {
            byte[][] keys = new byte[values.size()][];
            Arrays.setAll(keys, i -> isDecimalInBytes() ? toFixedLength(values.getWide(i)) : values.getBytes(i));
            return Keys.copyOf(keys);
        }
        if (physical == PhysicalType.INT32 || physical == PhysicalType.FLOAT) {
            int[] keys = new int[values.size()];
            Arrays.setAll(
                    keys,
                    i -> isFloatingPoint()
                            ? Float.floatToRawIntBits((float) values.getDouble(i))
                            : (int) values.getLong(i));
            return Keys.ints(keys);
        }
        long[] keys = new long[values.size()];
        Arrays.setAll(
                keys, i -> isFloatingPoint() ? Double.doubleToRawLongBits(values.getDouble(i)) : values.getLong(i));
        return Keys.longs(keys);
    }

    private byte[] toFixedLength(BigDecimal value) {
        byte[] shortest = value.unscaledValue().toByteArray();
        if (shortest.length >= fixedLength) {
            return shortest;
        }
        byte[] extended = new byte[fixedLength];
        Arrays.fill(extended, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(shortest, 0, extended, fixedLength - shortest.length, shortest.length);
        return extended;
    }

    @Override
    public String toString() {
        String stored = switch (physical) {
            case NONE -> "group";
            case FIXED_LEN_BYTE_ARRAY -> "fixed_len_byte_array(" + fixedLength + ")";
            default -> physical.name().toLowerCase(Locale.ROOT);
        };
        return annotation.kind() == Kind.NONE ? stored : stored + " " + annotation.name();
    }
}

package io.rowsieve.parquet;

import io.rowsieve.Keys;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.internal.memory.LittleEndian;
import io.rowsieve.parquet.Annotation.Kind;
import io.rowsieve.predicate.internal.value.WideKeys;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Views values in Parquet's {@code PLAIN} encoding as keys. They must fill their bytes, and each must be a value of the
 * type: a reader makes another number, or a null, of one that is not.
 *
 * @param offset where they lie in the file, for errors
 */
record PlainValues(ValueType type, long offset) {
    static boolean canRead(ValueType type) {
        return type.isComparable()
                && type.physical() != PhysicalType.BOOLEAN
                && type.annotation().precision() <= WideKeys.MAX_DIGITS;
    }

    Keys read(byte[] bytes, int count) {
        Keys keys = type.isByteArray() ? byteArrays(bytes, count) : fixed(Memory.wrap(bytes), count);
        if (type.isDecimalInBytes()) {
            return decimals(keys);
        }
        if (type.physical().isInteger() && !type.is(Kind.NONE)) {
            checkRange(keys);
        }
        return type.is(Kind.UNSIGNED) ? keys.unsigned() : keys;
    }

    private Keys fixed(Memory values, int count) {
        int width = switch (type.physical()) {
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            default -> type.fixedLength();
        };
        check(width > 0 && (long) count * width == values.byteSize());
        return switch (type.physical()) {
            case INT32 -> Keys.ints(values);
            case INT64 -> Keys.longs(values);
            case FLOAT -> Keys.floats(values);
            case DOUBLE -> Keys.doubles(values);
            default -> Keys.fixedWidth(values, width);
        };
    }

    private Keys byteArrays(byte[] bytes, int count) {
        check(count <= bytes.length / Integer.BYTES);
        int[] starts = new int[count];
        int[] lengths = new int[count];
        int at = 0;
        for (int entry = 0; entry < count; entry++) {
            check(at <= bytes.length - Integer.BYTES);
            starts[entry] = at + Integer.BYTES;
            lengths[entry] = LittleEndian.getInt(bytes, at);
            check(lengths[entry] >= 0 && lengths[entry] <= bytes.length - starts[entry]);
            at = starts[entry] + lengths[entry];
        }
        check(at == bytes.length);
        return Keys.ranges(starts, lengths, Memory.wrap(bytes));
    }

    private Keys decimals(Keys stored) {
        List<BigInteger> unscaled = new ArrayList<>();
        for (int entry = 0; entry < stored.size(); entry++) {
            byte[] value = stored.getBytes(entry);
            checkIsValue(type.admits(value));
            unscaled.add(new BigInteger(value));
        }
        return WideKeys.of(unscaled);
    }

    /** Every type allows one range, so the extremes speak for all. */
    private void checkRange(Keys integers) {
        long widthMask = type.is(Kind.UNSIGNED) && type.physical() == PhysicalType.INT32 ? 0xffffffffL : -1;
        long least = 0;
        long greatest = 0;
        for (int entry = 0; entry < integers.size(); entry++) {
            long value = integers.getLong(entry) & widthMask;
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        checkIsValue(type.isInRange(least) && type.isInRange(greatest));
    }

    private void check(boolean fits) {
        if (!fits) {
            throw new MalformedDataException(Footer.FORMAT, offset, "its entries do not just fill its bytes");
        }
    }

    private void checkIsValue(boolean isValue) {
        if (!isValue) {
            throw new MalformedDataException(Footer.FORMAT, offset, "an entry is no value of the column's type");
        }
    }
}

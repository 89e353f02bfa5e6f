package io.rowsieve.internal.keys;

import io.rowsieve.KeyPacker;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Copies the values and the nulls of a column to the heap, whatever its layout. */
public final class ColumnCopy {
    private ColumnCopy() {}

    /** {@code column} is that of the keys, which are neither ready hashes nor several columns. */
    public static Keys of(Keys keys, Column column) {
        boolean[] isNull = new boolean[keys.size()];
        boolean hasNulls = false;
        for (int row = 0; row < isNull.length; row++) {
            isNull[row] = keys.isNull(row);
            hasNulls |= isNull[row];
        }
        Keys values = switch (keys.type()) {
            case INT, LONG, FLOAT, DOUBLE -> numbers(keys, isNull);
            case DECIMAL -> decimals(keys, isNull, (DecimalColumn) column.unhashed());
            case BYTES -> bytes(keys, isNull);
            case HASH, TUPLE -> throw new AssertionError(keys + " were not refused");
        };
        if (column.isUnsigned()) {
            values = values.unsigned();
        }
        return hasNulls ? values.withNulls(isNull) : values;
    }

    private static Keys numbers(Keys keys, boolean[] isNull) {
        Keys.Type type = keys.type();
        int width = type == Keys.Type.INT || type == Keys.Type.FLOAT ? Integer.BYTES : Long.BYTES;
        ByteBuffer copy = allocate(isNull.length, width);
        for (int row = 0; row < isNull.length; row++) {
            if (!isNull[row]) {
                switch (type) {
                    case INT -> copy.putInt(row * width, (int) keys.getLong(row));
                    case LONG -> copy.putLong(row * width, keys.getLong(row));
                    case FLOAT -> copy.putFloat(row * width, (float) keys.getDouble(row));
                    default -> copy.putDouble(row * width, keys.getDouble(row));
                }
            }
        }
        Memory values = Memory.wrap(copy);
        return switch (type) {
            case INT -> Keys.ints(values);
            case LONG -> Keys.longs(values);
            case FLOAT -> Keys.floats(values);
            default -> Keys.doubles(values);
        };
    }

    private static Keys decimals(Keys keys, boolean[] isNull, DecimalColumn type) {
        ByteBuffer copy = allocate(isNull.length, DecimalColumn.BYTES);
        for (int row = 0; row < isNull.length; row++) {
            BigInteger unscaled =
                    isNull[row] ? BigInteger.ZERO : keys.getDecimal(row).unscaledValue();
            copy.putLong(unscaled.longValue())
                    .putLong(unscaled.shiftRight(Long.SIZE).longValue());
        }
        return Keys.decimals(Memory.wrap(copy.flip()), type.precision(), type.scale());
    }

    private static Keys bytes(Keys keys, boolean[] isNull) {
        KeyPacker copy = new KeyPacker();
        for (int row = 0; row < isNull.length; row++) {
            copy.addBytes(isNull[row] ? null : keys.getBytes(row));
        }
        return copy.keys();
    }

    private static ByteBuffer allocate(int rows, int width) {
        return ByteBuffer.allocate(Math.multiplyExact(rows, width)).order(ByteOrder.LITTLE_ENDIAN);
    }
}

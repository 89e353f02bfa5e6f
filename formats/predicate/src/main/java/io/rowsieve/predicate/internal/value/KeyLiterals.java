package io.rowsieve.predicate.internal.value;

import io.rowsieve.Keys;
import io.rowsieve.internal.Access;
import io.rowsieve.predicate.Literal;
import java.math.BigDecimal;
import java.util.AbstractList;
import java.util.RandomAccess;

/** A view of keys as the literals that they stand for, before any unit is applied. */
public final class KeyLiterals extends AbstractList<Literal> implements RandomAccess {
    private final Keys keys;

    public KeyLiterals(Keys keys) {
        this.keys = keys;
    }

    public static boolean areIntegers(Keys keys) {
        return keys.type() == Keys.Type.INT || keys.type() == Keys.Type.LONG;
    }

    /** The value of an integer key that is not null. {@link Keys#getLong} gives only the bits of an unsigned one. */
    private BigDecimal integer(int row) {
        long bits = keys.getLong(row);
        if (bits >= 0 || !Access.get().isUnsigned(keys)) {
            return BigDecimal.valueOf(bits);
        }
        return keys.type() == Keys.Type.INT
                ? BigDecimal.valueOf(Integer.toUnsignedLong((int) bits))
                : new BigDecimal(Long.toUnsignedString(bits));
    }

    @Override
    public int size() {
        return keys.size();
    }

    @Override
    public Literal get(int row) {
        if (keys.isNull(row)) {
            return Literal.NULL;
        }
        return switch (keys.type()) {
            case BYTES -> Literal.copyOf(keys.getBytes(row));
            case FLOAT, DOUBLE -> Literal.of(keys.getDouble(row));
            case DECIMAL -> Literal.of(keys.getDecimal(row));
            default -> Literal.of(integer(row));
        };
    }
}

package io.rowsieve.internal.join;

import io.rowsieve.Keys;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DecimalColumn;
import io.rowsieve.internal.keys.HashColumn;
import io.rowsieve.internal.keys.TupleColumn;
import java.util.ArrayList;
import java.util.List;

/**
 * What one column of a join key holds. Two columns can be compared only if their kinds and scales are equal.
 *
 * @param nullSafe whether a null equals a null
 */
public record JoinColumn(Kind kind, int scale, boolean nullSafe) {
    /** Keys of one kind have codes that can be compared. */
    public enum Kind {
        /** Integers and decimals. */
        EXACT_NUMBER,
        FLOATING_POINT,
        BYTES,
        HASH
    }

    /** The columns of some keys. Bit {@code i} of {@code nullSafe} is for column {@code i}. */
    public static List<JoinColumn> of(Column keys, long nullSafe) {
        List<JoinColumn> columns = new ArrayList<>();
        for (int index = 0; index < countIn(keys); index++) {
            Column part = partOf(keys, index);
            columns.add(new JoinColumn(kindOf(part), scaleOf(part), (nullSafe >>> index & 1) != 0));
        }
        return List.copyOf(columns);
    }

    /** A bit for each column that is null-safe. */
    public static long nullSafeBits(List<JoinColumn> columns) {
        long bits = 0;
        for (int index = 0; index < columns.size(); index++) {
            bits |= (columns.get(index).nullSafe ? 1L : 0L) << index;
        }
        return bits;
    }

    /** Whether the key is a single integer or decimal, which alone can have bounds and a bitmap. */
    public static boolean isOneNumber(List<JoinColumn> columns) {
        return columns.size() == 1 && columns.get(0).kind == Kind.EXACT_NUMBER;
    }

    /** Throws unless the keys can be compared with these columns. It runs for each batch, and allocates nothing. */
    public static void checkComparable(List<JoinColumn> columns, Column keys) {
        boolean comparable = countIn(keys) == columns.size();
        for (int index = 0; comparable && index < columns.size(); index++) {
            Column part = partOf(keys, index);
            comparable = kindOf(part) == columns.get(index).kind && scaleOf(part) == columns.get(index).scale;
        }
        if (!comparable) {
            throw new IllegalArgumentException("keys of " + of(keys, 0) + " cannot be compared with the join filter's "
                    + columns + ": cast both sides to one type");
        }
    }

    /** The widest type that the column takes. */
    public Keys.Type type() {
        return switch (kind) {
            case EXACT_NUMBER -> scale == 0 ? Keys.Type.LONG : Keys.Type.DECIMAL;
            case FLOATING_POINT -> Keys.Type.DOUBLE;
            case BYTES -> Keys.Type.BYTES;
            case HASH -> Keys.Type.HASH;
        };
    }

    @Override
    public String toString() {
        String name = switch (kind) {
            case EXACT_NUMBER -> scale == 0 ? "integers" : "decimals of scale " + scale;
            case FLOATING_POINT -> "floating-point numbers";
            case BYTES -> "strings or bytes";
            case HASH -> "ready hashes";
        };
        return nullSafe ? "null-safe " + name : name;
    }

    private static int countIn(Column keys) {
        return keys instanceof TupleColumn tuples ? tuples.parts().size() : 1;
    }

    private static Column partOf(Column keys, int index) {
        return keys instanceof TupleColumn tuples ? tuples.parts().get(index).column() : keys;
    }

    private static Kind kindOf(Column keys) {
        if (keys.nullIsKey() || (keys.flat() instanceof HashColumn hashes && hashes.madeFor() != null)) {
            throw new IllegalArgumentException(
                    "the keys were hashed for a Bloom filter: a join filter takes the keys themselves");
        }
        return switch (keys.type()) {
            case INT, LONG, DECIMAL -> Kind.EXACT_NUMBER;
            case FLOAT, DOUBLE -> Kind.FLOATING_POINT;
            case BYTES -> Kind.BYTES;
            case HASH -> Kind.HASH;
            case TUPLE -> throw new AssertionError("tuples do not nest");
        };
    }

    private static int scaleOf(Column keys) {
        return keys.flat() instanceof DecimalColumn decimals ? decimals.scale() : 0;
    }
}

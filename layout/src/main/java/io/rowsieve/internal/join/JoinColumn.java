package io.rowsieve.internal.join;

import io.rowsieve.Keys;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DecimalColumn;
import io.rowsieve.internal.keys.FixedColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.HashColumn;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.keys.TupleColumn;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.DoubleRank;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What one column of a join key holds. Two columns can be compared only if their kinds and scales are equal.
 *
 * @param nullSafe whether a null equals a null
 * @param decimal whether every key was a decimal. An integer may stand for a day or an unscaled value, and a decimal of
 *     scale 0 is a number for certain
 */
public record JoinColumn(Kind kind, int scale, boolean nullSafe, boolean decimal) {
    /** The least number that has more digits than always fit a long. */
    private static final long PAST_LONG_PRECISION = 1_000_000_000_000_000_000L;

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
            columns.add(new JoinColumn(kindOf(part), scaleOf(part), (nullSafe >>> index & 1) != 0, isDecimal(part)));
        }
        return List.copyOf(columns);
    }

    /** The columns once such keys are added. It runs for each batch, and allocates only if they change. */
    public static List<JoinColumn> joined(List<JoinColumn> columns, Column keys) {
        for (int index = 0; index < columns.size(); index++) {
            if (columns.get(index).decimal && !isDecimal(partOf(keys, index))) {
                return joined(columns, of(keys, 0));
            }
        }
        return columns;
    }

    /** The columns once keys of others, which can be compared with them, are added. */
    public static List<JoinColumn> joined(List<JoinColumn> columns, List<JoinColumn> others) {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> columns.get(index).decimalIf(others.get(index).decimal))
                .toList();
    }

    /** Whether two builders' keys can be merged. */
    public static boolean canMerge(List<JoinColumn> columns, List<JoinColumn> others) {
        return columns.size() == others.size() && joined(columns, others).equals(joined(others, columns));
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

    /** Whether a key's code is its value, unless it is a number that does not fit a long. */
    public static boolean codesMayBeKeys(List<JoinColumn> columns) {
        return columns.size() == 1 && columns.get(0).kind != Kind.BYTES;
    }

    public static int compareWide(long low, long high, long otherLow, long otherHigh) {
        return high != otherHigh ? Long.compare(high, otherHigh) : Long.compareUnsigned(low, otherLow);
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

    /** Compares two entries of such a column: nulls first, numbers by value, and bytes unsigned. */
    int compare(HeldColumn values, int one, int other) {
        if (values.isNull(one) || values.isNull(other)) {
            return Boolean.compare(values.isNull(other), values.isNull(one));
        }
        Bytes text = values.text();
        if (text != null) {
            return HeldColumn.compare(text, values.word(one), values.word(other));
        }
        return kind == Kind.FLOATING_POINT
                ? Long.compare(DoubleRank.flip(values.word(one)), DoubleRank.flip(values.word(other)))
                : compareWide(values.word(one), values.high(one), values.word(other), values.high(other));
    }

    /**
     * The first entries of such a column as keys, of the type that {@code JoinFilter.keys} promises.
     *
     * @param count how many entries to look at for the precision
     */
    public FlatColumn view(HeldColumn values, int count) {
        FlatColumn strings = values.strings();
        if (strings != null) {
            return strings;
        }
        Numbers low = values.lowHalves();
        if (kind == Kind.HASH) {
            return new HashColumn(low, null, values.validity());
        }
        if (!decimal && values.highs() == null) {
            return new FixedColumn(type(), low, values.validity());
        }
        boolean isShort = values.highs() == null;
        for (int entry = 0; isShort && entry < count; entry++) {
            isShort = values.word(entry) > -PAST_LONG_PRECISION && values.word(entry) < PAST_LONG_PRECISION;
        }
        int precision = isShort ? DecimalColumn.MAX_LONG_PRECISION : DecimalColumn.MAX_PRECISION;
        return new DecimalColumn(low, values.highHalves(), precision, scale, values.validity());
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

    private JoinColumn decimalIf(boolean stillDecimal) {
        return new JoinColumn(kind, scale, nullSafe, decimal && stillDecimal);
    }

    private static boolean isDecimal(Column keys) {
        return keys.type() == Keys.Type.DECIMAL;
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

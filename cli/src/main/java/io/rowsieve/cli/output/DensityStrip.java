package io.rowsieve.cli.output;

import io.rowsieve.DeletionVector;
import java.math.BigInteger;

/** Draws where a vector's deleted rows lie, from position 0 to the last of them. */
public final class DensityStrip {
    private static final int CELLS = 48;
    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final char NONE = '·';

    private DensityStrip() {}

    /** A bar's height is the deleted share of its positions. Only a wholly deleted cell is full. */
    public static String of(DeletionVector vector) {
        if (vector.isEmpty()) {
            return "";
        }
        // There can be 2^64 positions.
        BigInteger positions = new BigInteger(Long.toUnsignedString(vector.last())).add(BigInteger.ONE);
        BigInteger cells = positions.min(BigInteger.valueOf(CELLS));
        StringBuilder strip = new StringBuilder();
        BigInteger start = BigInteger.ZERO;
        for (int cell = 1; cell <= cells.intValue(); cell++) {
            BigInteger end = positions.multiply(BigInteger.valueOf(cell)).divide(cells);
            long deleted = vector.cardinalityBetween(start.longValue(), end.longValue() - 1);
            double share = deleted / end.subtract(start).doubleValue();
            strip.append(deleted == 0 ? NONE : BARS.charAt((int) (share * (BARS.length() - 1))));
            start = end;
        }
        return strip.toString();
    }
}

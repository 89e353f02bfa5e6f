package io.rowsieve.predicate.internal.value;

import io.rowsieve.Keys;
import io.rowsieve.Memory;
import java.math.BigInteger;
import java.util.List;

/** Packs the unscaled values of wide decimals. */
public final class WideKeys {
    /** The most digits that keys hold. */
    public static final int MAX_DIGITS = 38;

    private static final int BYTES = 2 * Long.BYTES;

    private WideKeys() {}

    /** Each value must fit 128 bits. The keys have a scale of 0. */
    public static Keys of(List<BigInteger> unscaled) {
        Memory halves = Memory.wrap(new byte[unscaled.size() * BYTES]);
        long at = 0;
        for (BigInteger value : unscaled) {
            halves.setLong(at, value.longValue());
            halves.setLong(at + Long.BYTES, value.shiftRight(Long.SIZE).longValue());
            at += BYTES;
        }
        return Keys.decimals(halves, MAX_DIGITS, 0);
    }
}

package io.rowsieve.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.FixedColumn;
import io.rowsieve.internal.keys.FlatColumn;
import java.util.Arrays;

/**
 * Refuses unsigned ints from 2^31 up, for the formats that widen an int with its sign. Such a filter may hold the key's
 * value or the negative number with its bits, and to guess would lose rows.
 */
public final class SignCheck implements ChunkTest {
    private static final ChunkTest TEST = new SignCheck();

    private SignCheck() {}

    /** Whether the keys are hashed as 32 bits that have no sign. */
    public static boolean isNeededFor(Column keys) {
        return keys.flat() instanceof FixedColumn ints && ints.unsigned() && ints.type() == Keys.Type.INT;
    }

    /** Throws if a row of the mask has such a key. Columns and masks are passed as to {@link Sieve}. */
    public static void run(Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask) {
        Sieve.anyPasses(lanes, scratch, TEST, keys, first, size, mask);
    }

    @Override
    public void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        Chunk chunk = scratch.chunk();
        chunk.load(((FixedColumn) keys).numbers(), first, chunk.values);
        long signs = 0;
        for (int slot = 0; slot < chunk.count; slot++) {
            signs |= chunk.values[slot];
        }
        if (signs < 0) {
            throw new IllegalArgumentException("a Spark or ORC filter has no unsigned ints, and would take a key from"
                    + " 2^31 up for a negative number: put and probe the keys asLongs()");
        }
        Arrays.fill(chunk.alive, 0);
    }
}

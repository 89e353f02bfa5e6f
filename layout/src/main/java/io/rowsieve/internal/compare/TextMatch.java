package io.rowsieve.internal.compare;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.ChunkTest;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.batch.StringLoader;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.StringColumn;
import io.rowsieve.internal.memory.LittleEndian;
import java.util.Arrays;

/** See {@link Comparisons#startingWith}. Each row gets a long that is 0 if it matches, with no branch on its bytes. */
final class TextMatch implements ChunkTest, StringLoader.GroupSink {
    private final byte[] prefix;

    /** The bits of {@code length - prefix.length} that rule a key out. */
    private final long badLength;

    /** As much of the prefix as can be read of any key, whatever its length, in whole words. */
    private final byte[] head;

    TextMatch(byte[] prefix, boolean whole) {
        this.prefix = prefix;
        badLength = whole ? -1 : Long.MIN_VALUE;
        head = Arrays.copyOf(prefix, Math.min(ByteKeys.PADDING, (prefix.length + Long.BYTES - 1) & -Long.BYTES));
    }

    @Override
    public void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        scratch.strings().forEachGroup((StringColumn) keys, first, this);
        Chunk chunk = scratch.chunk();
        lanes.testBounds(chunk, 0, 0);
        System.arraycopy(chunk.verdicts, 0, chunk.alive, 0, chunk.alive.length);
    }

    @Override
    public void group(ByteKeys group, Chunk chunk, int slot) {
        long[] differences = group.longs;
        for (int i = 0; i < group.count; i++) {
            differences[i] = ((long) group.lengths[i] - prefix.length) & badLength;
        }
        for (int at = 0; at < head.length; at += Long.BYTES) {
            long own = -1L >>> (Byte.SIZE * Math.max(0, at + Long.BYTES - prefix.length));
            compareWord(group, at, LittleEndian.getLong(head, at), own);
        }
        for (int i = 0; prefix.length > head.length && i < group.count; i++) {
            int start = group.starts[i];
            if (differences[i] == 0) {
                differences[i] = Arrays.compare(group.text, start, start + prefix.length, prefix, 0, prefix.length);
            }
        }
        System.arraycopy(differences, 0, chunk.values, slot, group.count);
    }

    private static void compareWord(ByteKeys group, int at, long word, long own) {
        byte[] text = group.text;
        int[] starts = group.starts;
        long[] differences = group.longs;
        for (int i = 0, count = group.count; i < count; i++) {
            differences[i] |= (LittleEndian.getLong(text, starts[i] + at) ^ word) & own;
        }
    }
}

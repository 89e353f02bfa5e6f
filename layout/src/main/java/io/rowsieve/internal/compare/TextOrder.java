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

/** See {@link Comparisons#beyond}. The first eight bytes decide, and the rest is compared only where those tie. */
final class TextOrder implements ChunkTest, StringLoader.GroupSink {
    private final byte[] limit;
    private final long limitHead;

    // The signs of a comparison that pass.
    private final int lowest;
    private final int highest;

    TextOrder(byte[] limit, boolean below, boolean inclusive) {
        this.limit = limit;
        limitHead = headOf(Arrays.copyOf(limit, Long.BYTES), 0, limit.length);
        int nearest = inclusive ? 0 : 1;
        lowest = below ? Integer.MIN_VALUE : nearest;
        highest = below ? -nearest : Integer.MAX_VALUE;
    }

    @Override
    public void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        scratch.strings().forEachGroup((StringColumn) keys, first, this);
        Chunk chunk = scratch.chunk();
        lanes.testBounds(chunk, lowest, highest);
        System.arraycopy(chunk.verdicts, 0, chunk.alive, 0, chunk.alive.length);
    }

    @Override
    public void group(ByteKeys group, Chunk chunk, int slot) {
        byte[] text = group.text;
        for (int i = 0; i < group.count; i++) {
            int start = group.starts[i];
            long head = headOf(text, start, group.lengths[i]);
            chunk.values[slot + i] = head != limitHead
                    ? ((head >>> 1) - (limitHead >>> 1) - (~head & limitHead & 1)) >> 63 | 1 // -1 if below, unsigned
                    : Arrays.compareUnsigned(text, start, start + group.lengths[i], limit, 0, limit.length);
        }
    }

    /** The first eight bytes as a big-endian number, with zeros past the key's end. */
    private static long headOf(byte[] text, int start, int length) {
        int halfOfBits = Math.min(length, Long.BYTES) * Byte.SIZE / 2;
        // Two shifts, since a shift by 64 would be one by 0.
        return Long.reverseBytes(LittleEndian.getLong(text, start)) & ~(-1L >>> halfOfBits >>> halfOfBits);
    }
}

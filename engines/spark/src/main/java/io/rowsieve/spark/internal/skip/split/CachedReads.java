package io.rowsieve.spark.internal.skip.split;

import io.rowsieve.predicate.PositionalReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Keeps what a pruner has read of a file, since it wants the same indexes in each round. For one thread. */
public final class CachedReads implements PositionalReader {
    private static final int MAX_BYTES = 16 << 20;

    /** One read of this much mostly brings the footer and the page indexes before it. */
    private static final int TAIL_BYTES = 32 << 10;

    private final PositionalReader file;
    private final NavigableMap<Long, byte[]> blocks = new TreeMap<>();
    private long held;

    public CachedReads(PositionalReader file) throws IOException {
        this.file = file;
        byte[] tail = new byte[(int) Math.min(TAIL_BYTES, file.byteSize())];
        readFully(file.byteSize() - tail.length, tail, 0, tail.length);
    }

    @Override
    public long byteSize() throws IOException {
        return file.byteSize();
    }

    @Override
    public void readFully(long position, byte[] target, int offset, int length) throws IOException {
        Map.Entry<Long, byte[]> block = blocks.floorEntry(position);
        if (block != null && position + length <= block.getKey() + block.getValue().length) {
            System.arraycopy(block.getValue(), (int) (position - block.getKey()), target, offset, length);
            return;
        }
        file.readFully(position, target, offset, length);
        if (held + length <= MAX_BYTES) {
            held += length;
            blocks.put(position, Arrays.copyOfRange(target, offset, offset + length));
        }
    }
}

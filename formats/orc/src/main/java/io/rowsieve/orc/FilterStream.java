package io.rowsieve.orc;

import java.io.IOException;
import java.util.List;

/** One column's serialized Bloom filters in a stripe, one for each row group. */
interface FilterStream {
    /** Returns an entry, valid until the next call. Unless the stream is {@link Kept}, entries must ascend. */
    Proto entry(int index) throws IOException;

    /** Checks that there is one entry for each group. Until then, those handed out may have been other groups'. */
    void finish() throws IOException;

    /** The entries that a {@link FilterCursor} copied on its way to the end. */
    record Kept(List<byte[]> entries, long fileOffset) implements FilterStream {
        @Override
        public Proto entry(int index) {
            byte[] entry = entries.get(index);
            return new Proto(entry, 0, entry.length, fileOffset);
        }

        @Override
        public void finish() {}
    }
}

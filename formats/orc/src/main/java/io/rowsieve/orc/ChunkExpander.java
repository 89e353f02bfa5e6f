package io.rowsieve.orc;

import io.rowsieve.MalformedDataException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Undoes one file's compression, a chunk at a time. */
final class ChunkExpander {
    /** A chunk's header has 23 bits for its length. */
    static final int MAX_BLOCK_SIZE = 1 << 23;

    private static final byte[] EMPTY = {};

    private final Codec codec;
    private final int blockSize;
    private byte[] block = EMPTY;
    private Codec.@Nullable Expander expander;

    ChunkExpander(Codec codec, int blockSize) {
        this.codec = codec;
        this.blockSize = blockSize;
    }

    /** Expands a chunk into scratch space, and returns its size. */
    int expand(byte[] in, int from, int length, long fileOffset) {
        Codec.Expander current = expander == null ? codec.newExpander() : expander;
        // Its state is unknown after a failure, so it is put back only on success.
        expander = null;
        if (block.length < blockSize) {
            block = new byte[blockSize];
        }
        try {
            int size = current.expand(in, from, length, block, 0, blockSize);
            if (size < 0 || size > blockSize) {
                throw new IOException("it does not fit the block size");
            }
            expander = current;
            return size;
        } catch (IOException | RuntimeException e) {
            throw new MalformedDataException(
                    Proto.FORMAT, fileOffset, "a " + codec + " chunk cannot be decompressed: " + e.getMessage(), e);
        }
    }

    /** Hands over the chunk that was expanded last. */
    void copyExpanded(int size, byte[] target, int at) {
        System.arraycopy(block, 0, target, at, size);
    }

    /** Lets go of the scratch space. */
    void release() {
        block = EMPTY;
    }
}

package io.rowsieve.predicate;

import java.io.IOException;

/**
 * A file that is read by position, such as an object in a store. The caller implements, owns and closes it. An opened
 * file calls it from one thread at a time. It must not call back into that file: an ORC file refuses that with an {@link
 * IllegalStateException}.
 */
public interface PositionalReader {
    /** Returns the file's length in bytes. It is asked once. */
    long byteSize() throws IOException;

    /** Reads exactly {@code length} bytes at {@code position}, or throws. The range lies within {@link #byteSize}. */
    void readFully(long position, byte[] target, int targetOffset, int length) throws IOException;

    /**
     * Fills each target from its position, or throws. These are all the ranges that one step of pruning needs, ascending
     * and apart, so a store's reader should fetch them in parallel. The default reads one after another.
     */
    default void readAll(long[] positions, byte[][] targets) throws IOException {
        for (int i = 0; i < positions.length; i++) {
            readFully(positions[i], targets[i], 0, targets[i].length);
        }
    }

    /** Returns how many unwanted bytes are worth reading to join two reads into one. The default is 4,096. */
    default int joinDistance() {
        return 4096;
    }
}

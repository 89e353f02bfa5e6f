package io.rowsieve.internal;

import io.rowsieve.internal.memory.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** What a backend supplies: storage, and the batch pipeline. {@link Platforms} picks one per JVM. */
public interface Platform {
    /**
     * Which stages run.
     *
     * @param vectorBits the width of the vectors, or 0 for scalar stages
     * @param reason why
     * @param advice how to get the vector stages, or empty
     */
    record Choice(int vectorBits, String reason, String advice) {}

    /** Off-heap memory that is released together. */
    interface Region {
        /** Zeroed, and aligned to a cache line. */
        Bytes allocate(long byteSize);

        /** Throws if this JVM cannot hold so many bytes in one piece, or the region is closed. */
        void checkCapacity(long byteSize);

        Bytes map(FileChannel file, FileChannel.MapMode mode, long offset, long length) throws IOException;

        void close();
    }

    Choice choice();

    boolean usesSegments();

    Bytes wrap(byte[] array, int offset, int length);

    /** Views the buffer from its position to its limit. */
    Bytes wrap(ByteBuffer buffer);

    Bytes wrapAddress(long address, long byteSize);

    Region openRegion();

    Pipeline newPipeline();

    /**
     * Writes the index of each set bit in words {@code [fromWord, toWord)} to the start of {@code target}, and nothing
     * past them. {@code count} is the number of those bits.
     */
    void toRowIds(long[] mask, int fromWord, int toWord, int count, int[] target);
}

package io.rowsieve.internal;

import io.rowsieve.internal.memory.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Where bytes come from: buffers or segments. {@link Backends} picks one for the JVM. */
public interface Storage {
    /** Off-heap memory that is released together. */
    interface Region {
        /** Zeroed, and aligned to a cache line. */
        Bytes allocate(long byteSize);

        /** Throws if this JVM cannot hold so many bytes in one piece, or the region is closed. */
        void checkCapacity(long byteSize);

        Bytes map(FileChannel file, FileChannel.MapMode mode, long offset, long length) throws IOException;

        void close();
    }

    boolean usesSegments();

    Bytes wrap(byte[] array, int offset, int length);

    /** Views the buffer from its position to its limit. */
    Bytes wrap(ByteBuffer buffer);

    Bytes wrapAddress(long address, long byteSize);

    Region openRegion();
}

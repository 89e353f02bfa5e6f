package io.rowsieve.fallback;

import io.rowsieve.internal.Storage;
import io.rowsieve.internal.memory.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Storage without Panama: heap and direct buffers. */
public final class BufferStorage implements Storage {
    private static final int ALIGNMENT = 64;
    private static final int MAX_BYTES = Integer.MAX_VALUE - 2 * ALIGNMENT;

    public BufferStorage() {}

    @Override
    public boolean usesSegments() {
        return false;
    }

    @Override
    public Bytes wrap(byte[] array, int offset, int length) {
        return BufferBytes.of(array, offset, length);
    }

    @Override
    public Bytes wrap(ByteBuffer buffer) {
        return BufferBytes.of(buffer);
    }

    @Override
    public Bytes wrapAddress(long address, long byteSize) {
        throw new UnsupportedOperationException("viewing an address needs JDK 22 or later, and rowsieve-kernel");
    }

    @Override
    public Region openRegion() {
        return new BufferRegion();
    }

    private static final class BufferRegion implements Region {
        private final BufferBytes.Lifetime lifetime = new BufferBytes.Lifetime();

        @Override
        public void checkCapacity(long byteSize) {
            lifetime.checkOpen();
            if (byteSize > MAX_BYTES) {
                throw new IllegalArgumentException(byteSize
                        + " bytes are over the limit of just under 2 GiB in one piece; JDK 22 and later have none");
            }
        }

        @Override
        public Bytes allocate(long byteSize) {
            // Aligning trims both ends.
            ByteBuffer padded = ByteBuffer.allocateDirect((int) byteSize + 2 * (ALIGNMENT - 1));
            return BufferBytes.of(padded.alignedSlice(ALIGNMENT).limit((int) byteSize), lifetime);
        }

        @Override
        public Bytes map(FileChannel file, FileChannel.MapMode mode, long offset, long length) throws IOException {
            return BufferBytes.of(file.map(mode, offset, length), lifetime);
        }

        @Override
        public void close() {
            lifetime.closed = true;
        }
    }
}

package io.rowsieve.fallback;

import io.rowsieve.internal.Pipeline;
import io.rowsieve.internal.Platform;
import io.rowsieve.internal.Platforms;
import io.rowsieve.internal.batch.BatchPipeline;
import io.rowsieve.internal.memory.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The backend without Panama: buffers and scalar stages. */
public final class BufferPlatform implements Platform {
    private static final int ALIGNMENT = 64;
    private static final int MAX_BYTES = Integer.MAX_VALUE - 2 * ALIGNMENT;

    private final Choice choice = explain();

    public BufferPlatform() {}

    @Override
    public Choice choice() {
        return choice;
    }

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

    @Override
    public Pipeline newPipeline() {
        return new BatchPipeline(ScalarLanes.SCALAR);
    }

    @Override
    public void toRowIds(long[] mask, int fromWord, int toWord, int count, int[] target) {
        ScalarLanes.SCALAR.toRowIds(mask, fromWord, toWord, count, target);
    }

    private static Choice explain() {
        int jdk = Runtime.version().feature();
        return jdk < Platforms.FIRST_SEGMENT_JDK
                ? new Choice(
                        0,
                        "JDK " + jdk + " is older than 22, which the vector backend needs",
                        "run on JDK 22 or later with --add-modules jdk.incubator.vector")
                : new Choice(0, "rowsieve-kernel is missing", "add the dependency io.rowsieve:rowsieve-kernel");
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

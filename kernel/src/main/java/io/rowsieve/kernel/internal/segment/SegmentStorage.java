package io.rowsieve.kernel.internal.segment;

import io.rowsieve.fallback.BufferBytes;
import io.rowsieve.internal.Storage;
import io.rowsieve.internal.memory.Bytes;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Storage on JDK 22 and later: segments for native memory, and still buffers for byte arrays. */
public final class SegmentStorage implements Storage {
    /** A cache line, so that no Parquet block straddles two. */
    public static final int ALIGNMENT = 64;

    public SegmentStorage() {}

    /** Sorts a segment into the storage class for its kind of memory. */
    public static Bytes bytesOf(MemorySegment segment) {
        if (segment.isNative()) {
            return new NativeBytes(segment);
        }
        Object base = segment.heapBase().orElse(segment);
        return base instanceof byte[] array
                ? BufferBytes.of(array, (int) segment.address(), (int) segment.byteSize())
                : new SegmentBytes(segment, base);
    }

    public static MemorySegment segmentOf(Bytes bytes) {
        return bytes instanceof SegmentBytes view ? view.segment : MemorySegment.ofBuffer(bytes.asByteBuffer());
    }

    @Override
    public boolean usesSegments() {
        return true;
    }

    @Override
    public Bytes wrap(byte[] array, int offset, int length) {
        return BufferBytes.of(array, offset, length);
    }

    @Override
    public Bytes wrap(ByteBuffer buffer) {
        return buffer.isDirect() ? new NativeBytes(MemorySegment.ofBuffer(buffer)) : BufferBytes.of(buffer);
    }

    @Override
    @SuppressWarnings("restricted") // The public method's name and contract say that it trusts the caller.
    public Bytes wrapAddress(long address, long byteSize) {
        return new NativeBytes(MemorySegment.ofAddress(address).reinterpret(byteSize));
    }

    @Override
    public Region openRegion() {
        return new ArenaRegion();
    }

    private static final class ArenaRegion implements Region {
        private final Arena arena = Arena.ofShared();

        @Override
        public void checkCapacity(long byteSize) {
            if (!arena.scope().isAlive()) {
                throw new IllegalStateException("the memory is already closed");
            }
        }

        @Override
        public Bytes allocate(long byteSize) {
            return new NativeBytes(arena.allocate(byteSize, ALIGNMENT));
        }

        @Override
        public Bytes map(FileChannel file, FileChannel.MapMode mode, long offset, long length) throws IOException {
            return new NativeBytes(file.map(mode, offset, length, arena));
        }

        @Override
        public synchronized void close() {
            if (arena.scope().isAlive()) {
                arena.close();
            }
        }
    }
}

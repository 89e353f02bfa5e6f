package io.rowsieve.kernel;

import io.rowsieve.Allocator;
import io.rowsieve.Memory;
import io.rowsieve.internal.Access;
import io.rowsieve.kernel.internal.segment.SegmentStorage;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;

/**
 * Brings the caller's own segments and arenas to Rowsieve. It needs JDK 22 or later; {@link io.rowsieve.OffHeap} works
 * on any JDK. Safe from any thread.
 */
public final class Segments {
    private Segments() {}

    /**
     * {@return a view of a segment of any size or kind} It keeps the segment's rules: use after its arena closes throws
     * {@link IllegalStateException}, and use of a confined one from another thread {@link WrongThreadException}.
     *
     * @param segment the bytes, which are not copied
     */
    public static Memory wrap(MemorySegment segment) {
        return Access.get().memoryOf(SegmentStorage.bytesOf(segment));
    }

    /**
     * {@return the same bytes as a segment} It has the memory's lifetime, and is read-only if that is.
     *
     * @param memory any memory, which is not copied
     */
    public static MemorySegment unwrap(Memory memory) {
        return SegmentStorage.segmentOf(Access.get().bytesOf(memory));
    }

    /**
     * {@return an allocator of memory aligned to a cache line}
     *
     * @param arena supplies and owns the memory
     */
    public static Allocator allocator(SegmentAllocator arena) {
        return byteSize -> wrap(arena.allocate(byteSize, SegmentStorage.ALIGNMENT));
    }
}

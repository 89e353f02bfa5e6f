package io.rowsieve.kernel;

import io.rowsieve.Allocator;
import io.rowsieve.Memory;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.kernel.internal.segment.SegmentPlatform;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Brings the caller's own segments and arenas to Rowsieve. It needs JDK 22 or later; {@link io.rowsieve.OffHeap} works
 * on any JDK. Safe from any thread.
 */
public final class Segments {
    // Memory has no public way in from storage, so that storage stays out of the API.
    private static final MethodHandle NEW_MEMORY = findMemoryConstructor();

    private Segments() {}

    /**
     * {@return a view of a segment of any size or kind} It keeps the segment's rules: use after its arena closes throws
     * {@link IllegalStateException}, and use of a confined one from another thread {@link WrongThreadException}.
     *
     * @param segment the bytes, which are not copied
     */
    public static Memory wrap(MemorySegment segment) {
        Bytes bytes = SegmentPlatform.bytesOf(segment);
        try {
            return (Memory) NEW_MEMORY.invokeExact(bytes);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable impossible) {
            throw new LinkageError("the constructor of Memory throws nothing checked", impossible);
        }
    }

    /**
     * {@return an allocator of memory aligned to a cache line}
     *
     * @param arena supplies and owns the memory
     */
    public static Allocator allocator(SegmentAllocator arena) {
        return byteSize -> wrap(arena.allocate(byteSize, SegmentPlatform.ALIGNMENT));
    }

    private static MethodHandle findMemoryConstructor() {
        try {
            return MethodHandles.privateLookupIn(Memory.class, MethodHandles.lookup())
                    .findConstructor(Memory.class, MethodType.methodType(void.class, Bytes.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("rowsieve-kernel and rowsieve-layout must have the same version", e);
        }
    }
}

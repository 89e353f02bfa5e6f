package io.rowsieve.tests.support;

import io.rowsieve.Allocator;
import io.rowsieve.Backend;
import io.rowsieve.Memory;
import java.lang.reflect.InvocationTargetException;

/** Arenas and segments by reflection, since these tests also load on JDK 17. */
public final class Foreign {
    /** Whether this JVM has the final foreign memory API, and the kernel that takes it. */
    public static final boolean AVAILABLE = Backend.current().usesSegments();

    private static final String ARENA = "java.lang.foreign.Arena";
    private static final String SEGMENT = "java.lang.foreign.MemorySegment";
    private static final String SEGMENTS = "io.rowsieve.kernel.Segments";

    private Foreign() {}

    /** A {@code java.lang.foreign.Arena}. */
    public static final class Arena implements AutoCloseable {
        private final Object arena;

        private Arena(String factory) {
            arena = call(ARENA, factory, null);
        }

        /** Opens an arena that only this thread may use. */
        public static Arena confined() {
            return new Arena("ofConfined");
        }

        /** Opens an arena that any thread may use. */
        public static Arena shared() {
            return new Arena("ofShared");
        }

        /** Returns {@code Segments.allocator} of this arena. */
        public Allocator allocator() {
            return (Allocator) call(SEGMENTS, "allocator", null, type("java.lang.foreign.SegmentAllocator"), arena);
        }

        /** Returns {@code Segments.wrap} of a new segment. */
        public Memory view(long byteSize) {
            return viewOf(segment(byteSize));
        }

        /** Returns the address of a new segment. */
        public long address(long byteSize) {
            return (Long) call(SEGMENT, "address", segment(byteSize));
        }

        private Object segment(long byteSize) {
            return call(ARENA, "allocate", arena, long.class, byteSize);
        }

        @Override
        public void close() {
            call(ARENA, "close", arena);
        }
    }

    /** Returns {@code Segments.wrap} of the heap segment over a primitive array. */
    public static Memory viewOfArray(Object array) {
        return viewOf(call(SEGMENT, "ofArray", null, array.getClass(), array));
    }

    /** The same of a read-only segment, which does not tell its array. */
    public static Memory readOnlyViewOfArray(Object array) {
        return viewOf(call(SEGMENT, "asReadOnly", call(SEGMENT, "ofArray", null, array.getClass(), array)));
    }

    /** Returns {@code Segments.wrap} of {@code Segments.unwrap}. */
    public static Memory throughSegment(Memory memory) {
        return viewOf(call(SEGMENTS, "unwrap", null, Memory.class, memory));
    }

    private static Memory viewOf(Object segment) {
        return (Memory) call(SEGMENTS, "wrap", null, type(SEGMENT), segment);
    }

    private static Object call(String owner, String method, Object target) {
        return invoke(owner, method, target, new Class<?>[0], new Object[0]);
    }

    private static Object call(String owner, String method, Object target, Class<?> parameter, Object argument) {
        return invoke(owner, method, target, new Class<?>[] {parameter}, new Object[] {argument});
    }

    private static Object invoke(String owner, String method, Object target, Class<?>[] types, Object[] arguments) {
        try {
            return type(owner).getMethod(method, types).invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner + "." + method, e);
        }
    }

    private static Class<?> type(String name) {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            throw new LinkageError(name, e);
        }
    }
}

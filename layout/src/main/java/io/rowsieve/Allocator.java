package io.rowsieve;

/**
 * Where new filters get their memory. Whoever supplies the allocator owns that memory and decides when it ends. It is
 * called only on the thread that it was handed to.
 */
@FunctionalInterface
public interface Allocator {
    /**
     * {@return writable memory of the given size, with any content}
     *
     * @param byteSize the number of bytes
     * @throws IllegalArgumentException if the size is negative or past what this allocator can give in one piece
     */
    Memory allocate(long byteSize);

    /** {@return an allocator of byte arrays, each under 2 GiB, which the garbage collector frees} */
    static Allocator heap() {
        return HeapAllocator.INSTANCE;
    }
}

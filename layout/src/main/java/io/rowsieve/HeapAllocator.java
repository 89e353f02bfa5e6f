package io.rowsieve;

/** {@link Allocator#heap()}. It keeps no reference to its arrays, so only whoever asked for one can write to it. */
enum HeapAllocator implements Allocator {
    INSTANCE;

    @Override
    public Memory allocate(long byteSize) {
        if (byteSize < 0 || byteSize > Memory.MAX_ARRAY_LENGTH) {
            throw new IllegalArgumentException(
                    "cannot allocate " + byteSize + " bytes on the heap: the limit is just under 2 GiB");
        }
        return Memory.wrap(new byte[(int) byteSize]);
    }
}

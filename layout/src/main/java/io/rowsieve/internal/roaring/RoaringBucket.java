package io.rowsieve.internal.roaring;

import static io.rowsieve.internal.roaring.RoaringBytes.malformed;
import static io.rowsieve.internal.roaring.RoaringBytes.require;
import static io.rowsieve.internal.roaring.RoaringBytes.u16;

import io.rowsieve.internal.memory.Bytes;

/** One serialized 32-bit Roaring bitmap: the positions that share their upper half. Only its header is remembered. */
final class RoaringBucket {
    private static final int COOKIE_WITHOUT_RUNS = 12346;
    private static final int COOKIE_WITH_RUNS = 12347;
    private static final int MIN_CONTAINERS_FOR_OFFSETS = 4;
    private static final int MAX_CONTAINERS = 1 << 16;
    private static final int DESCRIPTOR_BYTES = 4;

    /** The size of the smallest bitmap, the empty one. */
    static final int MIN_BYTES = 8;

    /** The upper half of every position, unsigned. */
    final long key;

    final int containers;
    final long cardinality;
    /** Where the last container ends. */
    final long end;

    private final Bytes bytes;
    private final long start;
    private final int descriptorsFromStart;
    private final boolean hasRunFlags;
    private final char firstKey;

    /** Whether no container is absent between the first and the last, so that a key gives its index. */
    private final boolean hasEveryContainer;

    /** Checks the header and the extent of every container of the bitmap at {@code start}, but not their content. */
    RoaringBucket(Bytes bytes, long start, long limit, long key) {
        this.bytes = bytes;
        this.start = start;
        this.key = key;
        require(start, MIN_BYTES, limit, "a bitmap header");
        int cookie = bytes.getInt(start);
        hasRunFlags = (cookie & 0xFFFF) == COOKIE_WITH_RUNS;
        if (hasRunFlags) {
            containers = (cookie >>> 16) + 1;
            descriptorsFromStart = Integer.BYTES + (containers + 7) / 8;
        } else if (cookie == COOKIE_WITHOUT_RUNS) {
            long count = Integer.toUnsignedLong(bytes.getInt(start + Integer.BYTES));
            if (count > MAX_CONTAINERS) {
                throw malformed(start + Integer.BYTES, count + " containers, but a bitmap has at most 65536");
            }
            containers = (int) count;
            descriptorsFromStart = MIN_BYTES;
        } else {
            throw malformed(start, "unknown cookie 0x" + Integer.toHexString(cookie));
        }
        long at = offsetTable() + (hasOffsets() ? (long) Integer.BYTES * containers : 0);
        require(start, at - start, limit, "the header with its containers' descriptors");

        long values = 0;
        for (int index = 0; index < containers; index++) {
            if (index > 0 && containerKey(index) <= containerKey(index - 1)) {
                throw malformed(descriptor(index), "container keys do not ascend");
            }
            if (hasOffsets() && offset(index) != at) {
                throw malformed(
                        offsetTable() + (long) Integer.BYTES * index,
                        "the offset table puts container " + index + " at " + offset(index) + ", but it is at " + at);
            }
            // No container is shorter, and a run container needs this much to tell its size.
            require(at, Character.BYTES, limit, "a container");
            int size = kind(index).byteSize(bytes, at, cardinality(index));
            require(at, size, limit, "a container");
            at += size;
            values += cardinality(index);
        }
        cardinality = values;
        end = at;
        firstKey = (char) (containers == 0 ? 0 : containerKey(0));
        hasEveryContainer = containers > 0 && containerKey(containers - 1) - firstKey == containers - 1;
    }

    boolean contains(int containerKey, int value) {
        int index = containerKey - firstKey;
        if (!hasEveryContainer) {
            index = seek(containerKey);
            if (index == containers || containerKey(index) != containerKey) {
                return false;
            }
        } else if (index < 0 || index >= containers) {
            bytes.checkAccessible();
            return false;
        }
        int size = cardinality(index);
        long at = offset(index);
        // Three calls, since one that meets all three kinds would not be inlined.
        if (isRun(index)) {
            return RoaringRunContainer.contains(bytes, at, value);
        }
        return size <= RoaringArrayContainer.MAX_CARDINALITY
                ? RoaringArrayContainer.contains(bytes, at, size, value)
                : RoaringBitsetContainer.contains(bytes, at, value);
    }

    /** The first container whose key is at least {@code containerKey}; {@link #containers} if there is none. */
    int seek(int containerKey) {
        // Right unless a container is absent, which is rare once more than a few rows are deleted.
        int guess = Math.min(Math.max(containerKey - firstKey, 0), containers);
        return RoaringBytes.lowerBound(bytes, descriptor(0), DESCRIPTOR_BYTES, containers, containerKey, guess);
    }

    int containerKey(int index) {
        return u16(bytes, descriptor(index));
    }

    /** The position of a container's value 0. */
    long base(int index) {
        return key << 32 | (long) containerKey(index) << 16;
    }

    int cardinality(int index) {
        return u16(bytes, descriptor(index) + Character.BYTES) + 1;
    }

    RoaringContainer kind(int index) {
        if (isRun(index)) {
            return RoaringRunContainer.INSTANCE;
        }
        return cardinality(index) <= RoaringArrayContainer.MAX_CARDINALITY
                ? RoaringArrayContainer.INSTANCE
                : RoaringBitsetContainer.INSTANCE;
    }

    long offset(int index) {
        if (hasOffsets()) {
            return start + Integer.toUnsignedLong(bytes.getInt(offsetTable() + (long) Integer.BYTES * index));
        }
        long at = offsetTable();
        for (int before = 0; before < index; before++) {
            at += kind(before).byteSize(bytes, at, cardinality(before));
        }
        return at;
    }

    void validate() {
        for (int index = 0; index < containers; index++) {
            int stated = cardinality(index);
            int found = kind(index).validate(bytes, offset(index), stated);
            if (found != stated) {
                throw malformed(offset(index), "a container holds " + found + " values, but its header says " + stated);
            }
        }
    }

    private boolean isRun(int index) {
        return hasRunFlags && (bytes.getByte(start + Integer.BYTES + (index >>> 3)) >>> (index & 7) & 1) != 0;
    }

    private boolean hasOffsets() {
        return !hasRunFlags || containers >= MIN_CONTAINERS_FOR_OFFSETS;
    }

    private long descriptor(int index) {
        return start + descriptorsFromStart + (long) DESCRIPTOR_BYTES * index;
    }

    private long offsetTable() {
        return descriptor(containers);
    }
}

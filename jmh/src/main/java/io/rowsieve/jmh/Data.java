package io.rowsieve.jmh;

import io.rowsieve.Allocator;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The keys of the Bloom filter benchmarks. They depend on nothing but their arguments, so every JVM has the same. */
public final class Data {
    /** The rows in a batch of keys. */
    public static final int BATCH = 4096;

    /** The probes in a pass. Hits repeat in a small filter, so two million leave a million distinct at 50% hits. */
    public static final int PROBES = 1 << 21;

    private static final int COPY_CHUNK = 8192;
    private static final int SHORTEST = 8;
    private static final int LONGEST = 40;

    private Data() {}

    /** Returns the key of an item. Different indexes give different keys, since SplitMix64 is a bijection. */
    static long key(long index) {
        long z = (index + 1) * 0x9e3779b97f4a7c15L;
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    /** Returns the keys of the first items. */
    static long[] items(int count) {
        long[] keys = new long[count];
        for (int i = 0; i < count; i++) {
            keys[i] = key(i);
        }
        return keys;
    }

    /** Returns probes of which a share, at random places, are random items. The others are absent and distinct. */
    static long[] probes(int count, int items, int hitPercent) {
        long[] keys = new long[count];
        for (int row = 0; row < count; row++) {
            keys[row] = key(isHit(row, hitPercent) ? ((dice(row) >>> 32) * items) >>> 32 : (long) items + row);
        }
        return keys;
    }

    /** Tells whether {@link #probes} puts an item in this row. */
    static boolean isHit(int row, int hitPercent) {
        return ((dice(row) & 0xffffffffL) * 100) >>> 32 < hitPercent;
    }

    private static long dice(int row) {
        return key(-2L - row);
    }

    /** Copies longs into memory, little-endian. */
    static Memory copy(long[] values, Allocator allocator) {
        Memory memory = allocator.allocate((long) values.length * Long.BYTES);
        ByteBuffer chunk = ByteBuffer.allocate(COPY_CHUNK * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int from = 0; from < values.length; from += COPY_CHUNK) {
            int count = Math.min(COPY_CHUNK, values.length - from);
            chunk.asLongBuffer().put(values, from, count);
            memory.copyFrom((long) from * Long.BYTES, chunk.array(), 0, count * Long.BYTES);
        }
        return memory;
    }

    static Memory copy(int[] values, Allocator allocator) {
        Memory memory = allocator.allocate((long) values.length * Integer.BYTES);
        memory.copyFrom(0, values, 0, values.length);
        return memory;
    }

    static Memory copy(byte[] bytes, Allocator allocator) {
        Memory memory = allocator.allocate(bytes.length);
        memory.copyFrom(0, bytes, 0, bytes.length);
        return memory;
    }

    static Keys column(long[] values, Allocator allocator) {
        return Keys.longs(copy(values, allocator));
    }

    /** Returns strings of one width, or with offsets if that is 0. */
    static Keys column(byte[][] keys, int width, Allocator allocator) {
        int[] offsets = new int[keys.length + 1];
        ByteBuffer data = ByteBuffer.allocate(
                Arrays.stream(keys).mapToInt(key -> key.length).sum());
        for (int row = 0; row < keys.length; row++) {
            offsets[row + 1] = data.put(keys[row]).position();
        }
        Memory bytes = copy(data.array(), allocator);
        return width == 0 ? Keys.binary(copy(offsets, allocator), bytes) : Keys.fixedWidth(bytes, width);
    }

    /** Returns ASCII text with six random bits in each character: 8 to 40 of them if the width is 0. */
    static byte[] string(long key, int width) {
        ByteBuffer text = ByteBuffer.allocate(LONGEST);
        for (int at = 0; at < LONGEST; at += Long.BYTES) {
            text.putLong(at, (key(key + at) & 0x3f3f3f3f3f3f3f3fL) + 0x3030303030303030L);
        }
        return Arrays.copyOf(text.array(), width > 0 ? width : SHORTEST + Math.floorMod(key, LONGEST - SHORTEST + 1));
    }
}

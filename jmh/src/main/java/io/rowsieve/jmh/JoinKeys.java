package io.rowsieve.jmh;

import io.rowsieve.Allocator;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The kinds of join key. Each row is made from one long, and different longs give different keys. */
public enum JoinKeys {
    /** One integer in eight of a range, as in {@code limit.c}. */
    DENSE,
    SPARSE,
    /** Two columns of longs. */
    PAIRS,
    /** 8 to 40 bytes, with offsets. */
    OFFSETS,
    /** The same as Arrow's views. */
    VIEWS;

    private static final int DENSE_STEP = 8;
    private static final int VIEW_BYTES = 16;
    private static final int MAX_INLINE_BYTES = 12;

    /** The size that Arrow's C++ builder gives each buffer of a view column. */
    private static final int VIEW_BUFFER_BYTES = 32 << 10;

    long[] items(int count) {
        long[] items = Data.items(count);
        if (this == DENSE) {
            Arrays.setAll(items, i -> (long) DENSE_STEP * i);
        }
        return items;
    }

    /** The rows for which {@link Data#isHit} is true are items. No other lies outside the items' bounds by design. */
    long[] probes(int items, int hits) {
        long[] probes = Data.probes(Data.PROBES, items, hits);
        if (this == DENSE) {
            Arrays.setAll(probes, row -> {
                long miss = Data.isHit(row, hits) ? 0 : 1 + row % (DENSE_STEP - 1);
                return DENSE_STEP * Math.floorMod(probes[row], (long) items) + miss;
            });
        }
        return probes;
    }

    Keys column(long[] rows, Allocator allocator) {
        return switch (this) {
            case DENSE, SPARSE -> Data.column(rows, allocator);
            case PAIRS -> Keys.of(Data.column(rows, allocator), Data.column(secondColumn(rows), allocator));
            case OFFSETS -> Data.column(strings(rows), 0, allocator);
            case VIEWS -> views(strings(rows), allocator);
        };
    }

    static long[] secondColumn(long[] rows) {
        return Arrays.stream(rows).map(Data::key).toArray();
    }

    static byte[][] strings(long[] rows) {
        return Arrays.stream(rows).mapToObj(key -> Data.string(key, 0)).toArray(byte[][]::new);
    }

    private static Keys views(byte[][] keys, Allocator allocator) {
        ByteBuffer views = ByteBuffer.allocate(keys.length * VIEW_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        List<Memory> buffers = new ArrayList<>();
        int used = VIEW_BUFFER_BYTES;
        for (int row = 0; row < keys.length; row++) {
            byte[] key = keys[row];
            views.position(row * VIEW_BYTES).putInt(key.length);
            if (key.length <= MAX_INLINE_BYTES) {
                views.put(key);
                continue;
            }
            if (used + key.length > VIEW_BUFFER_BYTES) {
                buffers.add(allocator.allocate(VIEW_BUFFER_BYTES));
                used = 0;
            }
            views.put(key, 0, Integer.BYTES).putInt(buffers.size() - 1).putInt(used);
            buffers.get(buffers.size() - 1).copyFrom(used, key, 0, key.length);
            used += key.length;
        }
        return Keys.views(Data.copy(views.array(), allocator), buffers.toArray(Memory[]::new));
    }
}

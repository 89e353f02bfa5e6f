package io.rowsieve.examples;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.rowsieve.Backend;
import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.kernel.Segments;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A Bloom filter over columns in the engine's own segments. Needs JDK 22 or later; the scan is that of {@link BloomScan}. */
public final class SegmentBloomScan {
    private static final int CUSTOMERS = 50_000;
    private static final int ORDERS = 1_000_000;

    private SegmentBloomScan() {}

    public static void main(String[] args) {
        System.out.println("backend: " + Backend.current().name());
        try (Arena arena = Arena.ofConfined()) {
            // One order in twenty belongs to a customer on the build side.
            MemorySegment customerIds = multiplesOf(20, CUSTOMERS, arena);
            MemorySegment orderCustomerIds = multiplesOf(1, ORDERS, arena);

            BloomFilter filter = BloomFilter.parquet(CUSTOMERS, 0.01).create(Segments.allocator(arena));
            filter.put(Keys.longs(Segments.wrap(customerIds)));
            Keys orders = Keys.longs(Segments.wrap(orderCustomerIds));

            BloomScan.scan(orders, filter);
        }
    }

    private static MemorySegment multiplesOf(long step, int count, Arena arena) {
        MemorySegment column = arena.allocate(JAVA_LONG, count);
        for (int row = 0; row < count; row++) {
            column.setAtIndex(JAVA_LONG, row, row * step);
        }
        return column;
    }
}

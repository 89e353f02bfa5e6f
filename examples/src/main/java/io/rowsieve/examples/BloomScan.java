package io.rowsieve.examples;

import io.rowsieve.Backend;
import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.Selection;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A Bloom filter over off-heap columns, on any JDK from 17: the columns are direct buffers. */
public final class BloomScan {
    private static final int CUSTOMERS = 50_000;
    private static final int ORDERS = 1_000_000;
    private static final int BATCH = 4096;

    private BloomScan() {}

    public static void main(String[] args) {
        System.out.println("backend: " + Backend.current().name());
        // One order in twenty belongs to a customer on the build side.
        ByteBuffer customerIds = multiplesOf(20, CUSTOMERS);
        ByteBuffer orderCustomerIds = multiplesOf(1, ORDERS);

        // docs:begin bloom-build
        try (OffHeap memory = OffHeap.open()) {
            BloomFilter filter = BloomFilter.parquet(CUSTOMERS, 0.01).create(memory);
            filter.put(Keys.longs(Memory.wrap(customerIds)));
            scan(Keys.longs(Memory.wrap(orderCustomerIds)), filter);
        }
        // docs:end
    }

    static void scan(Keys orders, BloomFilter filter) {
        int passed = 0;
        int joined = 0;
        // docs:begin bloom-scan
        Selection rows = new Selection();
        int[] rowIds = new int[BATCH];
        for (int first = 0; first < orders.size(); first += BATCH) {
            Keys batch = orders.slice(first, Math.min(BATCH, orders.size() - first));
            rows.selectAll(batch.size());
            filter.mightContain(batch, rows);
            int count = rows.toRowIds(rowIds);
            passed += count;
            joined += join(batch, rowIds, count);
        }
        // docs:end
        System.out.println(passed + " of " + orders.size() + " orders passed the filter");
        System.out.println(joined + " joined");
    }

    /** Stands for the hash join, which drops the filter's false positives. */
    private static int join(Keys batch, int[] rowIds, int count) {
        int matches = 0;
        for (int i = 0; i < count; i++) {
            matches += batch.getLong(rowIds[i]) % 20 == 0 ? 1 : 0;
        }
        return matches;
    }

    private static ByteBuffer multiplesOf(long step, int count) {
        ByteBuffer column = ByteBuffer.allocateDirect(count * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int row = 0; row < count; row++) {
            column.putLong(row * step);
        }
        return column.flip();
    }
}

package io.rowsieve.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.AdaptiveProbe;
import io.rowsieve.Backend;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.OffHeap;
import io.rowsieve.Selection;
import io.rowsieve.arrow.ArrowKeys;
import java.util.HashMap;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;

/**
 * A hash join over Arrow batches. Only the hash table sees single rows, and only those that the filters leave.
 *
 * <pre>
 * SELECT count(*), sum(c.discount) FROM orders o
 * JOIN customers c ON o.customer = c.id AND o.region = c.region
 * WHERE NOT EXISTS (SELECT * FROM blocked b WHERE b.id = o.customer)
 * </pre>
 *
 * <p>The orders hold ints and string views, and the other tables longs and plain strings.
 */
public final class ArrowHashJoin {
    private static final int BATCH = 4000;
    private static final int CUSTOMER_BATCHES = 10;
    private static final int ORDER_BATCHES = 200;
    private static final String[] REGIONS = {"Asia", "Europe", "Latin America and the Caribbean"};

    private record Customer(long id, String region) {}

    private final Map<Customer, Integer> discounts = new HashMap<>();
    private long lookedUp;
    private long joined;
    private long discountSum;

    private ArrowHashJoin() {}

    public static void main(String[] args) {
        System.out.println("backend: " + Backend.current().name());
        try (BufferAllocator arrow = new RootAllocator();
                OffHeap memory = OffHeap.open()) {
            new ArrowHashJoin().run(arrow, memory);
        }
    }

    private void run(BufferAllocator arrow, OffHeap memory) {
        // docs:begin join-build
        JoinFilter.Builder builder = JoinFilter.builder(memory);
        for (int batch = 0; batch < CUSTOMER_BATCHES; batch++) {
            try (VectorSchemaRoot customers = customers(batch, arrow)) {
                builder.add(Keys.of(column(customers, "id"), column(customers, "region")));
                addToHashTable(customers);
            }
        }
        JoinFilter customerFilter = builder.build();
        // docs:end

        JoinFilter blockedFilter;
        try (BigIntVector blocked = blockedIds(arrow)) {
            blockedFilter =
                    JoinFilter.builder(memory).add(ArrowKeys.wrap(blocked)).build();
        }
        // These ids are dense. Ids that were not would need a hash table of their own for the rows that pass.
        if (!blockedFilter.isExact()) {
            throw new IllegalStateException("only an exact filter is an anti-join by itself: " + blockedFilter);
        }

        // docs:begin join-probe
        AdaptiveProbe probe = AdaptiveProbe.of(customerFilter);
        Selection rows = new Selection();
        Selection blockedRows = new Selection();
        for (int batch = 0; batch < ORDER_BATCHES; batch++) {
            try (VectorSchemaRoot orders = orders(batch, arrow)) {
                Keys customer = column(orders, "customer");
                rows.selectAll(orders.getRowCount());
                probe.mightContain(Keys.of(customer, column(orders, "region")), rows);

                blockedRows.copyFrom(rows);
                blockedFilter.mightContain(customer, blockedRows);
                rows.andNot(blockedRows); // an anti-join, since this filter is exact
                probeHashTable(orders, rows);
            }
        }
        // docs:end
        System.out.println("customers: " + customerFilter.form() + ", blocked: " + blockedFilter.form());
        System.out.println(lookedUp + " of " + ORDER_BATCHES * BATCH + " orders reached the hash table");
        System.out.println(joined + " joined, with discounts of " + discountSum);
    }

    private static Keys column(VectorSchemaRoot batch, String name) {
        return ArrowKeys.wrap(batch.getVector(name));
    }

    private void addToHashTable(VectorSchemaRoot customers) {
        for (int row = 0; row < customers.getRowCount(); row++) {
            discounts.put(customerAt(customers, row), ((IntVector) customers.getVector("discount")).get(row));
        }
    }

    /** This drops the Bloom filter's false positives. */
    private void probeHashTable(VectorSchemaRoot orders, Selection rows) {
        for (int row = rows.nextSelected(0); row >= 0; row = rows.nextSelected(row + 1)) {
            Integer discount = discounts.get(customerAt(orders, row));
            lookedUp++;
            if (discount != null) {
                joined++;
                discountSum += discount;
            }
        }
    }

    private static Customer customerAt(VectorSchemaRoot batch, int row) {
        Number id = (Number) batch.getVector(0).getObject(row);
        return new Customer(
                id.longValue(), batch.getVector("region").getObject(row).toString());
    }

    /** Every tenth id is a customer, in one region. */
    private static VectorSchemaRoot customers(int batch, BufferAllocator arrow) {
        BigIntVector ids = new BigIntVector("id", arrow);
        VarCharVector regions = new VarCharVector("region", arrow);
        IntVector discounts = new IntVector("discount", arrow);
        for (int row = 0; row < BATCH; row++) {
            int id = 10 * (batch * BATCH + row);
            ids.setSafe(row, id);
            regions.setSafe(row, REGIONS[id % REGIONS.length].getBytes(UTF_8));
            discounts.setSafe(row, 2);
        }
        return filled(VectorSchemaRoot.of(ids, regions, discounts));
    }

    /** Each id orders twice, once from the wrong region. */
    private static VectorSchemaRoot orders(int batch, BufferAllocator arrow) {
        IntVector customers = new IntVector("customer", arrow);
        ViewVarCharVector regions = new ViewVarCharVector("region", arrow);
        for (int row = 0; row < BATCH; row++) {
            int id = (batch * BATCH + row) / 2;
            customers.setSafe(row, id);
            regions.setSafe(row, REGIONS[(id + row % 2) % REGIONS.length].getBytes(UTF_8));
        }
        return filled(VectorSchemaRoot.of(customers, regions));
    }

    /** One customer in ten. */
    private static BigIntVector blockedIds(BufferAllocator arrow) {
        BigIntVector ids = new BigIntVector("id", arrow);
        for (int row = 0; row < BATCH; row++) {
            ids.setSafe(row, 100L * row);
        }
        ids.setValueCount(BATCH);
        return ids;
    }

    private static VectorSchemaRoot filled(VectorSchemaRoot batch) {
        batch.setRowCount(BATCH);
        return batch;
    }
}

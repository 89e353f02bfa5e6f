package io.rowsieve.cli.command;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.cli.output.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.Objects;
import java.util.SplittableRandom;

/** The demo's query: orders, less the deleted ones, joined to a few of the customers. */
final class DemoScan {
    static final int ROWS = 20_000_000;
    static final int CUSTOMERS = 400_000;
    static final String FILTER_SAMPLE = "demo-customers.bloom";
    static final String DELETES_SAMPLE = "demo-deletes.frame";

    private static final int BATCH_ROWS = 4096;

    private final BloomFilter filter;
    private final DeletionVector deletes;
    private final Keys customerIds;
    private final Progress progress;
    private final Selection rows = new Selection();
    private final int[] rowIds = new int[BATCH_ROWS];
    private long handled;

    DemoScan(Allocator memory, int rowCount, Progress progress) {
        this.progress = progress;
        this.filter = BloomFilter.wrapSpark(load(FILTER_SAMPLE, memory));
        this.deletes = DeletionVector.wrap(load(DELETES_SAMPLE, memory));
        Memory column = memory.allocate((long) Long.BYTES * rowCount);
        SplittableRandom ids = customerIdSource();
        for (int first = 0; first < rowCount; first += BATCH_ROWS) {
            int end = Math.min(rowCount, first + BATCH_ROWS);
            for (int row = first; row < end; row++) {
                column.setLong((long) Long.BYTES * row, ids.nextInt(CUSTOMERS));
            }
            advance(end - first);
        }
        this.customerIds = Keys.longs(column);
    }

    /** Gives each row's customer in turn, the same in every run. */
    static SplittableRandom customerIdSource() {
        return new SplittableRandom(1);
    }

    long deletedRows() {
        return deletes.cardinality(0, customerIds.size());
    }

    long countSurvivors() {
        long count = 0;
        for (int first = 0; first < customerIds.size(); first += BATCH_ROWS) {
            count += scanBatch(first);
        }
        return count;
    }

    BitSet survivors() {
        BitSet survivors = new BitSet(customerIds.size());
        for (int first = 0; first < customerIds.size(); first += BATCH_ROWS) {
            int count = scanBatch(first);
            for (int i = 0; i < count; i++) {
                survivors.set(first + rowIds[i]);
            }
        }
        return survivors;
    }

    BitSet survivorsRowByRow() {
        BitSet survivors = new BitSet(customerIds.size());
        for (int first = 0; first < customerIds.size(); first += BATCH_ROWS) {
            int end = Math.min(customerIds.size(), first + BATCH_ROWS);
            for (int row = first; row < end; row++) {
                if (filter.mightContainLong(customerIds.getLong(row)) && !deletes.contains(row)) {
                    survivors.set(row);
                }
            }
            advance(end - first);
        }
        return survivors;
    }

    /** The main job: leaves the batch's survivors in {@code rowIds}, and returns how many there are. */
    private int scanBatch(int first) {
        int size = Math.min(BATCH_ROWS, customerIds.size() - first);
        rows.selectAll(size);
        deletes.removeDeleted(first, rows);
        filter.mightContain(customerIds.slice(first, size), rows);
        advance(size);
        return rows.toRowIds(rowIds);
    }

    private void advance(int rowCount) {
        handled += rowCount;
        progress.update(handled, handled);
    }

    private static Memory load(String sample, Allocator memory) {
        try (InputStream in = Objects.requireNonNull(DemoScan.class.getResourceAsStream(sample), sample)) {
            byte[] bytes = in.readAllBytes();
            Memory copy = memory.allocate(bytes.length);
            copy.copyFrom(0, bytes, 0, bytes.length);
            return copy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

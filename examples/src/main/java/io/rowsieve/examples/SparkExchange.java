package io.rowsieve.examples;

import io.rowsieve.Allocator;
import io.rowsieve.Backend;
import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.stream.LongStream;
import org.apache.spark.util.sketch.IncompatibleMergeException;

/** Probes a filter that Spark built, and hands Spark one to merge with its own. */
public final class SparkExchange {
    private static final int ITEMS = 20_000;
    private static final double FPP = 0.01;

    private SparkExchange() {}

    public static void main(String[] args) throws IOException, IncompatibleMergeException {
        System.out.println("backend: " + Backend.current().name());
        long[] sparkKeys = LongStream.range(0, ITEMS / 2).toArray();
        long[] ourKeys = LongStream.range(ITEMS / 2, ITEMS).toArray();
        var sparkFilter = org.apache.spark.util.sketch.BloomFilter.create(ITEMS, FPP);
        LongStream.of(sparkKeys).forEach(sparkFilter::putLong);

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        sparkFilter.writeTo(bytes);
        BloomFilter received = BloomFilter.wrapSpark(Memory.wrap(bytes.toByteArray()));
        Selection rows = new Selection();
        rows.selectAll(sparkKeys.length);
        received.mightContain(Keys.longs(sparkKeys), rows);
        System.out.println("Rowsieve finds " + rows.count() + " of Spark's " + sparkKeys.length + " keys");

        // Spark reads a filter of any size, but merges only those of its own.
        BloomFilter built = BloomFilter.spark(ITEMS, FPP).exactSize().create(Allocator.heap());
        built.put(Keys.longs(ourKeys));
        sparkFilter.mergeInPlace(org.apache.spark.util.sketch.BloomFilter.readFrom(built.toByteArray()));
        long found =
                LongStream.range(0, ITEMS).filter(sparkFilter::mightContainLong).count();
        System.out.println("Spark finds " + found + " of the " + ITEMS + " merged keys");
    }
}

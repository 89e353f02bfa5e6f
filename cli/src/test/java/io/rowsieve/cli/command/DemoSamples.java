package io.rowsieve.cli.command;

import io.rowsieve.cli.Upstream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.apache.spark.util.sketch.BloomFilter;

/** Makes the demo's bundled samples with spark-sketch and iceberg-core. {@link DemoTest} says how to run it. */
final class DemoSamples {
    static final Path FOLDER = Path.of("src/main/resources/io/rowsieve/cli/command");

    private static final int ONE_CUSTOMER_IN = 20;

    private DemoSamples() {}

    static BloomFilter joinFilter() {
        BloomFilter filter = BloomFilter.create(DemoScan.CUSTOMERS / ONE_CUSTOMER_IN);
        for (long customer = 0; customer < DemoScan.CUSTOMERS; customer += ONE_CUSTOMER_IN) {
            filter.putLong(customer);
        }
        return filter;
    }

    /** Stray rows, a dense patch and long runs, so that the vector has all three kinds of container. */
    static LongStream deletedPositions() {
        SplittableRandom random = new SplittableRandom(2);
        LongStream stray = LongStream.of(random.longs(8000, 0, DemoScan.ROWS).toArray());
        LongStream patch =
                LongStream.of(random.longs(30_000, 48 << 16, 50 << 16).toArray());
        LongStream runs = LongStream.of(7, 11, 16).flatMap(at -> LongStream.range(at * 1_000_000, at * 1_020_000));
        return LongStream.concat(stray, LongStream.concat(patch, runs));
    }

    static Map<String, byte[]> generate() throws IOException {
        return Map.of(
                DemoScan.FILTER_SAMPLE, Upstream.serialize(joinFilter()),
                DemoScan.DELETES_SAMPLE, Upstream.frame(deletedPositions()));
    }

    static void write() throws IOException {
        Files.createDirectories(FOLDER);
        for (Map.Entry<String, byte[]> sample : generate().entrySet()) {
            Files.write(FOLDER.resolve(sample.getKey()), sample.getValue());
        }
    }
}

package io.rowsieve.cli.command;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowsieve.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.util.BitSet;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.spark.util.sketch.BloomFilter;
import org.junit.jupiter.api.Test;

class DemoTest {
    private static final String REWRITE =
            "mvn -pl cli -am test -Dtest=DemoTest#samplesAreCurrent -Dsurefire.failIfNoSpecifiedTests=false"
                    + " -Drowsieve.rewriteSamples=true";

    @Test
    void samplesAreCurrent() throws IOException {
        if (Boolean.getBoolean("rowsieve.rewriteSamples")) {
            DemoSamples.write();
        }
        for (Map.Entry<String, byte[]> sample : DemoSamples.generate().entrySet()) {
            byte[] bundled = Files.readAllBytes(DemoSamples.FOLDER.resolve(sample.getKey()));
            assertArrayEquals(sample.getValue(), bundled, sample.getKey() + " is stale; run: " + REWRITE);
        }
    }

    @Test
    void keepsTheRowsThatSparkKeeps() throws IOException {
        int rows = 7_100_003; // into the first run, and no multiple of a batch
        BitSet deleted = new BitSet();
        DemoSamples.deletedPositions().forEach(position -> deleted.set((int) position));
        BloomFilter filter = DemoSamples.joinFilter();
        SplittableRandom customers = DemoScan.customerIdSource();
        long survivors = 0;
        for (int row = 0; row < rows; row++) {
            if (filter.mightContainLong(customers.nextInt(DemoScan.CUSTOMERS)) && !deleted.get(row)) {
                survivors++;
            }
        }

        JsonNode demo = Run.of("demo --json --rows {}", rows).json();

        assertEquals(survivors, demo.get("survivors").asLong());
        assertEquals(deleted.get(0, rows).cardinality(), demo.get("deleted").asLong());
    }
}

package io.rowsieve.tests.released;

import static io.rowsieve.tests.released.ReleasedFiles.FAR;
import static io.rowsieve.tests.released.ReleasedFiles.KEYS;
import static io.rowsieve.tests.released.ReleasedFiles.NEAR;
import static io.rowsieve.tests.support.Vectors.positions;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.deletes.DeltaDescriptor;
import io.rowsieve.deletes.DeltaVectors;
import io.rowsieve.deletes.IcebergVectors;
import io.rowsieve.deletes.PaimonVectors;
import io.rowsieve.deletes.PuffinBlob;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a release stored opens, whole, for good. The files are {@link ReleasedFiles}, run on that release's jars. */
class ReleasedFilesTest {
    private static final Path RELEASE = Path.of("src/test/resources/released/b16edcc");

    @ParameterizedTest
    @CsvSource({
        "spark-v1.bloom, SPARK_V1",
        "spark-v2.bloom, SPARK_V2",
        "spark-runtime.bloom, SPARK_V2",
        "orc.bloom, ORC",
        "orc-bitset.bloom, ORC",
        "parquet.bloom, PARQUET"
    })
    void aFilterHoldsItsKeys(String name, BloomFormat format) throws IOException {
        BloomFilter filter = BloomFilter.wrap(format, stored(name));
        assertTrue(filter.expectedFpp() < 0.02, "it would pass any key");
        Selection rows = new Selection();
        for (Keys keys : KEYS) {
            rows.selectAll(keys.size());
            filter.mightContain(name.contains("runtime") ? keys.sparkRuntimeHashed() : keys, rows);
            assertTrue(rows.isFull(), keys::toString);
        }
    }

    @Test
    void icebergsFilesHoldTheirPositions() throws IOException {
        assertArrayEquals(NEAR, positions(DeletionVector.wrap(stored("iceberg.frame"))));

        Memory puffin = stored("iceberg.puffin");
        List<PuffinBlob> blobs = IcebergVectors.list(puffin);
        assertEquals(
                List.of("near.parquet", "far.parquet"),
                blobs.stream().map(PuffinBlob::referencedDataFile).toList());
        assertArrayEquals(NEAR, positions(IcebergVectors.open(puffin, blobs.get(0))));
        assertArrayEquals(FAR, positions(IcebergVectors.open(puffin, blobs.get(1))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"paimon-32.index", "paimon-64.index"})
    void paimonsFilesHoldTheirPositions(String name) throws IOException {
        Memory file = stored(name);
        assertArrayEquals(
                NEAR,
                positions(PaimonVectors.open(file, PaimonVectors.list(file).get(0))));
    }

    @Test
    void deltasFilesAndDescriptorsHoldTheirPositions() throws IOException {
        Memory file = stored("delta.bin");
        assertArrayEquals(
                NEAR, positions(DeltaVectors.open(file, DeltaVectors.list(file).get(0))));
        assertArrayEquals(NEAR, positions(descriptor("delta-inline.json").open()));
        for (Map.Entry<String, String> location : Map.of(
                        "delta-in-table.json", "s3://t/ab/deletion_vector_00000000-0000-0001-0000-000000000002.bin",
                        "delta-absolute.json", "s3://bucket/delta.bin")
                .entrySet()) {
            DeltaDescriptor descriptor = descriptor(location.getKey());
            assertEquals(URI.create(location.getValue()), descriptor.location(URI.create("s3://t")));
            assertArrayEquals(NEAR, positions(descriptor.open(file)));
        }
    }

    @Test
    void theSameBytesAreWrittenToday() throws IOException {
        for (Map.Entry<String, byte[]> today : ReleasedFiles.write().entrySet()) {
            assertArrayEquals(stored(today.getKey()).toByteArray(), today.getValue(), today.getKey());
        }
    }

    private static DeltaDescriptor descriptor(String name) throws IOException {
        return DeltaDescriptor.parse(new String(stored(name).toByteArray(), UTF_8));
    }

    private static Memory stored(String name) throws IOException {
        return Memory.wrap(Files.readAllBytes(RELEASE.resolve(name)));
    }
}

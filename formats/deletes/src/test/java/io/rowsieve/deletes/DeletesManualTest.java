package io.rowsieve.deletes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.DeletionVector;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.Vectors;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code in docs/deletion-vectors.md. */
class DeletesManualTest {
    @Test
    void writeThenScan(@TempDir Path folder) throws IOException {
        Path puffinFile = folder.resolve("deletes.puffin");
        DeletionVector previous = Builders.builderOf(5, 42).build();
        // docs:begin deletes-write
        DeletionVectorBuilder positions =
                DeletionVectorBuilder.create().addAll(previous).add(42).addRange(4000, 6000);

        PuffinBlob blob;
        try (OutputStream out = Files.newOutputStream(puffinFile)) {
            PuffinWriter writer = PuffinWriter.create(out);
            blob = writer.add("s3://bucket/table/data/00001.parquet", positions);
            writer.finish();
        }
        // docs:end
        long rowCount = 12_345;
        long liveRows = 0;
        // docs:begin deletes-scan
        try (OffHeap offHeap = OffHeap.open()) {
            Memory file = offHeap.map(puffinFile);
            DeletionVector deletes = IcebergVectors.open(file, blob.offset(), blob.length(), blob.cardinality());

            Selection rows = new Selection(); // one for each thread
            int[] rowIds = new int[5000];
            for (long first = 0; first < rowCount; first += rowIds.length) {
                rows.selectAll((int) Math.min(rowIds.length, rowCount - first));
                deletes.removeDeleted(first, rows);
                liveRows += rows.toRowIds(rowIds);
            }
        }
        // docs:end
        assertEquals(rowCount - 2002, liveRows);
    }

    @Test
    void followADescriptor(@TempDir Path table) throws IOException {
        UUID id = new UUID(1, 2);
        String json;
        try (OutputStream out = Files.newOutputStream(table.resolve(DeltaDescriptor.pathInTable("", id)))) {
            StoredVector stored = VectorFileWriter.delta(out).add(Builders.builderOf(2, 79));
            json = DeltaDescriptor.inTable("", id, stored).toJson();
        }
        try (OffHeap offHeap = OffHeap.open()) {
            // docs:begin deletes-delta
            DeltaDescriptor descriptor = DeltaDescriptor.parse(json);
            DeletionVector deletes = descriptor.needsFile()
                    ? descriptor.open(offHeap.map(Path.of(descriptor.location(table.toUri()))))
                    : descriptor.open();
            // docs:end
            assertArrayEquals(new long[] {2, 79}, Vectors.positions(deletes));
        }
    }
}

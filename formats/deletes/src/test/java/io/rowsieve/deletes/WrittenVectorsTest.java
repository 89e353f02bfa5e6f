package io.rowsieve.deletes;

import static io.rowsieve.deletes.Builders.builderOf;
import static io.rowsieve.tests.support.Vectors.collect;
import static io.rowsieve.tests.support.Vectors.icebergFrame;
import static io.rowsieve.tests.support.Vectors.positions;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.deletionvectors.RoaringBitmapArray;
import io.rowsieve.DeletionVector;
import io.rowsieve.Memory;
import io.rowsieve.tests.support.RandomPositions;
import io.rowsieve.tests.support.Vectors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.puffin.BlobMetadata;
import org.apache.iceberg.puffin.Puffin;
import org.apache.iceberg.puffin.PuffinReader;
import org.apache.iceberg.puffin.StandardBlobTypes;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.Pair;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Iceberg and Delta Kernel read what we write. Writing is the same on every backend. */
@Tag("once")
class WrittenVectorsTest {
    private static final List<long[]> SETS = Stream.concat(
                    Stream.of(new long[0], new long[] {3}, new long[] {0, 1, 2, 3}, new long[] {3L << 32}),
                    IntStream.range(0, 8).mapToObj(seed -> new RandomPositions(new Random(seed), false).positions))
            .toList();

    @Test
    void framesAreIcebergsByteForByte() {
        for (long[] set : SETS) {
            assertArrayEquals(icebergFrame(set), builderOf(set).toFrame());
        }
    }

    @Test
    void icebergReadsOurPuffinFile(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("deletes.puffin");
        List<PuffinBlob> written = new ArrayList<>();
        try (OutputStream out = Files.newOutputStream(file)) {
            PuffinWriter writer = PuffinWriter.create(out);
            for (long[] set : SETS) {
                written.add(writer.add("s3://b/\"größe\"/" + written.size(), builderOf(set)));
            }
            assertEquals(writer.finish(), Files.size(file));
        }
        int index = 0;
        try (PuffinReader reader =
                Puffin.read(org.apache.iceberg.Files.localInput(file.toFile())).build()) {
            for (Pair<BlobMetadata, ByteBuffer> read :
                    reader.readAll(reader.fileMetadata().blobs())) {
                PuffinBlob blob = written.get(index);
                BlobMetadata metadata = read.first();
                assertEquals(StandardBlobTypes.DV_V1, metadata.type());
                assertEquals(List.of(MetadataColumns.ROW_POSITION.fieldId()), metadata.inputFields());
                assertEquals(List.of(blob.offset(), blob.length()), List.of(metadata.offset(), metadata.length()));
                assertEquals(
                        Map.of(
                                "referenced-data-file",
                                blob.referencedDataFile(),
                                "cardinality",
                                "" + blob.cardinality()),
                        metadata.properties());
                PositionDeleteIndex positions =
                        PositionDeleteIndex.deserialize(ByteBuffers.toByteArray(read.second()), manifestEntry(blob));
                assertArrayEquals(SETS.get(index++), collect(positions::forEach));
            }
        }
        assertEquals(SETS.size(), index);
    }

    @Test
    void deltaKernelReadsOurFilesAndInlineVectors(@TempDir Path table) throws IOException {
        UUID id = new UUID(0xd2c639aa8816431aL, -1);
        Path file = table.resolve(DeltaDescriptor.pathInTable("ab", id));
        Files.createDirectories(file.getParent());
        List<StoredVector> stored = new ArrayList<>();
        try (OutputStream out = Files.newOutputStream(file)) {
            VectorFileWriter writer = VectorFileWriter.delta(out);
            for (long[] set : SETS) {
                stored.add(writer.add(builderOf(set)));
            }
        }
        Engine engine = DefaultEngine.create(new Configuration());
        for (int i = 0; i < SETS.size(); i++) {
            long[] set = SETS.get(i);
            for (DeltaDescriptor ours : List.of(
                    DeltaDescriptor.inTable("ab", id, stored.get(i)),
                    DeltaDescriptor.absolute(file.toUri(), stored.get(i)),
                    DeltaDescriptor.inline(builderOf(set)))) {
                DeletionVectorDescriptor theirs = new DeletionVectorDescriptor(
                        ours.storageType(),
                        ours.pathOrInlineDv(),
                        ours.offset().stream().mapToObj(Math::toIntExact).findFirst(),
                        Math.toIntExact(ours.sizeInBytes()),
                        ours.cardinality());
                RoaringBitmapArray read = DeletionVectorUtils.loadNewDvAndBitmap(engine, table.toString(), theirs)._2;
                assertEquals(set.length, read.toArray().length);
                assertEquals(
                        set.length, LongStream.of(set).filter(read::contains).count());
            }
        }
    }

    @Test
    void rangesAndUnionsGiveWhatIcebergGives() {
        Random random = new Random(5);
        for (long[] set : SETS) {
            RandomPositions other = new RandomPositions(random, false);
            PositionDeleteIndex expected = Vectors.icebergIndex(set);
            expected.merge(Vectors.icebergIndex(other.positions));
            DeletionVectorBuilder ours =
                    builderOf(set).addAll(DeletionVector.wrap(Memory.wrap(icebergFrame(other.positions))));
            for (int i = 0; i < 6; i++) {
                long start = other.aim();
                long end = start + other.size();
                expected.delete(start, end);
                ours.addRange(start, end);
            }
            assertEquals(expected.cardinality(), ours.cardinality());
            assertArrayEquals(collect(expected::forEach), positions(ours.build().validate()));
        }
    }

    @Test
    void roaringBitmapsConvertBothWays() {
        for (long[] set : SETS) {
            Roaring64NavigableMap wide = Roaring64NavigableMap.bitmapOf(set);
            assertArrayEquals(set, builderOf(set).toRoaring64().toArray());
            assertArrayEquals(set, positions(builderOf().addAll(wide).build()));
        }
        assertEquals(1L << 32, builderOf(1L << 32).toRoaring64().first());
        RoaringBitmap narrow = RoaringBitmap.bitmapOf(7, -1);
        DeletionVectorBuilder copy = builderOf().addAll(narrow);
        assertEquals(narrow, copy.toRoaring32());
        narrow.add(8);
        copy.toRoaring32().add(9);
        assertArrayEquals(new long[] {7, 0xFFFFFFFFL}, positions(copy.build()));
        assertThrows(IllegalStateException.class, () -> builderOf(1L << 32).toRoaring32());
    }

    @Test
    void aHugePositionTakesFewBytes() {
        assertEquals(42, builderOf(0x7FFFFFFE00000003L).toFrame().length);
    }

    @Test
    void refusedCallsChangeNothing() throws IOException {
        DeletionVectorBuilder builder = builderOf(1L << 31);
        assertThrows(IllegalArgumentException.class, () -> builder.add(-1));
        assertThrows(IllegalArgumentException.class, () -> builder.addRange(-1, 5));
        assertThrows(IllegalArgumentException.class, () -> builder.addRange(5, 4));
        assertThrows(IllegalArgumentException.class, () -> builder.addRange(0, Long.MAX_VALUE));
        for (boolean signed : new boolean[] {false, true}) {
            Roaring64NavigableMap negative = new Roaring64NavigableMap(signed);
            LongStream.of(5, -5).forEach(negative::addLong);
            assertThrows(IllegalArgumentException.class, () -> builder.addAll(negative));
        }
        assertEquals(1, builder.cardinality());

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        VectorFileWriter paimon = VectorFileWriter.paimon32(out);
        assertThrows(IllegalArgumentException.class, () -> paimon.add(builder));
        assertEquals(1, out.size());

        PuffinWriter puffin = PuffinWriter.create(out);
        puffin.add("a", builder);
        assertThrows(IllegalArgumentException.class, () -> puffin.add("a", builder));
        assertEquals(puffin.finish(), out.size() - 1);
        assertThrows(IllegalStateException.class, () -> puffin.add("b", builder));
    }

    private static DeleteFile manifestEntry(PuffinBlob blob) {
        return FileMetadata.deleteFileBuilder(PartitionSpec.unpartitioned())
                .ofPositionDeletes()
                .withFormat(FileFormat.PUFFIN)
                .withPath("deletes.puffin")
                .withFileSizeInBytes(blob.offset() + blob.length())
                .withReferencedDataFile(blob.referencedDataFile())
                .withContentOffset(blob.offset())
                .withContentSizeInBytes(blob.length())
                .withRecordCount(blob.cardinality())
                .build();
    }
}

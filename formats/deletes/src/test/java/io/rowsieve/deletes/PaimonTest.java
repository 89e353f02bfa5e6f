package io.rowsieve.deletes;

import static io.rowsieve.deletes.Builders.builderOf;
import static io.rowsieve.tests.support.Vectors.positions;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.tests.support.RandomPositions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.paimon.deletionvectors.Bitmap64DeletionVector;
import org.apache.paimon.deletionvectors.BitmapDeletionVector;
import org.apache.paimon.deletionvectors.DeletionVector;
import org.apache.paimon.deletionvectors.DeletionVectorsIndexFile;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.index.DeletionVectorMeta;
import org.apache.paimon.index.IndexFileMeta;
import org.apache.paimon.index.IndexPathFactory;
import org.apache.paimon.options.MemorySize;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Paimon's own index files, in both directions and at both widths. */
@Tag("once")
class PaimonTest {
    private static final String OURS = "our-index";
    private static final String THEIRS = "their-index";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void weReadWhatPaimonWrites(boolean wide) throws IOException {
        Map<String, long[]> sets = sets(wide);
        Map<String, DeletionVectorMeta> manifest = writeTheirs(sets, wide).dvRanges();
        Memory file = Memory.wrap(Files.readAllBytes(folder.resolve(THEIRS)));
        sets.forEach((dataFile, set) -> {
            DeletionVectorMeta at = manifest.get(dataFile);
            assertArrayEquals(set, positions(PaimonVectors.open(file, at.offset(), at.length(), at.cardinality())));
        });
        assertEquals(
                manifest.values().stream()
                        .map(at -> new StoredVector(at.offset(), at.length(), at.cardinality()))
                        .toList(),
                PaimonVectors.list(file));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void paimonReadsWhatWeWrite(boolean wide) throws IOException {
        Map<String, long[]> sets = sets(wide);
        Map<String, DeletionVector> read = indexFiles(wide).readAllDeletionVectors(writeOurs(sets, wide));
        // Not by Paimon's forEachDeletedPosition, which misreports its own positions that have bit 31 set.
        sets.forEach((dataFile, set) -> {
            assertEquals(set.length, read.get(dataFile).getCardinality());
            assertTrue(LongStream.of(set).allMatch(read.get(dataFile)::isDeleted), dataFile);
        });
    }

    /** Paimon never checks the CRC, so only this shows that ours is its own. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bothWriteTheSameBytes(boolean wide) throws IOException {
        Map<String, long[]> sets = sets(wide);
        assertEquals(writeTheirs(sets, wide).dvRanges(), writeOurs(sets, wide).dvRanges());
        assertEquals(-1, Files.mismatch(folder.resolve(THEIRS), folder.resolve(OURS)));
    }

    /** The deleted positions of each data file. */
    private static Map<String, long[]> sets(boolean wide) {
        long last = wide ? 3L << 32 : Integer.MAX_VALUE;
        Stream<long[]> random = IntStream.range(0, 6)
                .mapToObj(seed -> LongStream.of(new RandomPositions(new Random(seed), !wide).positions)
                        .filter(position -> wide || position <= last)
                        .toArray());
        Map<String, long[]> sets = new LinkedHashMap<>();
        Stream.concat(Stream.of(new long[0], new long[] {3}, new long[] {0, 1, 2, 3, last}), random)
                .forEach(set -> sets.put("data-" + sets.size() + ".orc", set));
        return sets;
    }

    private IndexFileMeta writeTheirs(Map<String, long[]> sets, boolean wide) {
        Map<String, DeletionVector> vectors = new LinkedHashMap<>();
        sets.forEach((dataFile, set) -> {
            DeletionVector vector = wide ? new Bitmap64DeletionVector() : new BitmapDeletionVector();
            LongStream.of(set).forEach(vector::delete);
            vectors.put(dataFile, vector);
        });
        return indexFiles(wide).writeSingleFile(vectors);
    }

    private IndexFileMeta writeOurs(Map<String, long[]> sets, boolean wide) throws IOException {
        LinkedHashMap<String, DeletionVectorMeta> manifest = new LinkedHashMap<>();
        try (OutputStream out = Files.newOutputStream(folder.resolve(OURS))) {
            VectorFileWriter writer = wide ? VectorFileWriter.paimon64(out) : VectorFileWriter.paimon32(out);
            for (Map.Entry<String, long[]> set : sets.entrySet()) {
                StoredVector at = writer.add(builderOf(set.getValue()));
                manifest.put(
                        set.getKey(),
                        new DeletionVectorMeta(set.getKey(), (int) at.offset(), (int) at.length(), at.cardinality()));
            }
        }
        long byteSize = Files.size(folder.resolve(OURS));
        return new IndexFileMeta(
                DeletionVectorsIndexFile.DELETION_VECTORS_INDEX, OURS, byteSize, sets.size(), manifest, null);
    }

    private DeletionVectorsIndexFile indexFiles(boolean wide) {
        IndexPathFactory paths = new IndexPathFactory() {
            @Override
            public org.apache.paimon.fs.Path toPath(String name) {
                return new org.apache.paimon.fs.Path(folder.resolve(name).toUri());
            }

            @Override
            public org.apache.paimon.fs.Path newPath() {
                return toPath(THEIRS);
            }

            @Override
            public boolean isExternalPath() {
                return false;
            }
        };
        return new DeletionVectorsIndexFile(LocalFileIO.create(), paths, MemorySize.ofMebiBytes(64), wide);
    }
}

package io.rowsieve.deletes;

import static io.rowsieve.tests.support.Vectors.assertMalformed;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.DeletionVector;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.Corpus;
import io.rowsieve.tests.support.ExpectedBackend;
import io.rowsieve.tests.support.Vectors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real files from many writers give the answers that their own readers gave. */
class DeletesCorpusTest {
    @BeforeAll
    static void backend() {
        ExpectedBackend.check();
    }

    @ParameterizedTest
    @ValueSource(strings = {"roaring", "iceberg", "delta", "paimon"})
    void everyVector(String folder) throws IOException {
        try (OffHeap offHeap = OffHeap.open()) {
            for (Map<String, String> line : Corpus.table(folder + "/expected.tsv")) {
                String name = folder + "/" + line.get("file");
                check(open(folder, offHeap.map(Corpus.path(name)), line), line);
                check(open(folder, memory(name), line), line);
            }
        }
    }

    @Test
    void wholeFilesListTheirVectors() {
        byFile("delta").forEach((name, expected) -> assertEquals(expected, DeltaVectors.list(memory(name)), name));
        byFile("paimon").forEach((name, expected) -> assertEquals(expected, PaimonVectors.list(memory(name)), name));
        byFile("iceberg").forEach((name, expected) -> {
            Memory file = memory(name);
            boolean isBareFrame = expected.get(0).offset() == 0;
            if (!isBareFrame) {
                List<StoredVector> listed = IcebergVectors.list(file).stream()
                        .sorted(Comparator.comparingLong(PuffinBlob::offset))
                        .map(blob -> new StoredVector(blob.offset(), blob.length(), blob.cardinality()))
                        .toList();
                assertEquals(expected, listed, name);
            }
        });
        assertEquals(
                IcebergVectors.list(memory("iceberg/multi-blob-dv.puffin")),
                IcebergVectors.list(memory("iceberg/made-lz4-footer.puffin")));
    }

    @Test
    void filesWithoutVectorsListNone() {
        for (String name : List.of(
                "empty-puffin-uncompressed", "sample-metric-data-uncompressed", "sample-metric-data-compressed-zstd")) {
            assertEquals(List.of(), IcebergVectors.list(memory("iceberg/" + name + ".bin")));
        }
        assertEquals(List.of(), PaimonVectors.list(memory("paimon/index-4bc3faf2-91eb-475c-9491-d362fa225496-0")));
    }

    @Test
    void everyDescriptor() {
        for (Map<String, String> line : Corpus.table("delta/descriptors.tsv")) {
            DeltaDescriptor descriptor = new DeltaDescriptor(
                    line.get("storageType"),
                    line.get("pathOrInlineDv"),
                    line.get("offset").equals("-") ? OptionalLong.empty() : OptionalLong.of(number(line, "offset")),
                    number(line, "sizeInBytes"),
                    number(line, "cardinality"));
            String answer = line.get("answer");
            if (descriptor.needsFile()) {
                assertEquals(
                        Corpus.path("delta/" + answer).toAbsolutePath(),
                        Path.of(descriptor.location(Corpus.path("delta").toUri())));
                Map<String, String> expected = Corpus.table("delta/expected.tsv").stream()
                        .filter(row -> row.get("file").equals(answer)
                                && row.get("offset").equals(line.get("offset")))
                        .findFirst()
                        .orElseThrow();
                check(descriptor.open(memory("delta/" + answer)), expected);
            } else if (answer.equals("error")) {
                assertMalformed("magic", descriptor::open);
            } else {
                String positions = LongStream.of(Vectors.positions(descriptor.open()))
                        .mapToObj(Long::toString)
                        .collect(Collectors.joining(","));
                assertEquals(answer, positions.isEmpty() ? "-" : positions);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"paimon", "delta"})
    void weWriteTheSameFiles(String folder) throws IOException {
        for (Map.Entry<String, List<StoredVector>> entry : byFile(folder).entrySet()) {
            String name = entry.getKey();
            if (name.endsWith("made-native.bin")) {
                continue;
            }
            boolean delta = folder.equals("delta");
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            VectorFileWriter writer = delta
                    ? VectorFileWriter.delta(out)
                    : name.matches(".*(-64|64.index)")
                            ? VectorFileWriter.paimon64(out)
                            : VectorFileWriter.paimon32(out);
            for (StoredVector stored : entry.getValue()) {
                DeletionVector vector = delta
                        ? DeltaVectors.open(memory(name), stored.offset(), stored.length())
                        : PaimonVectors.open(memory(name), stored.offset(), stored.length());
                assertEquals(stored, writer.add(Builders.builderOf(Vectors.positions(vector))), name);
            }
            assertArrayEquals(Corpus.bytes(name), out.toByteArray(), name);
        }
    }

    private static DeletionVector open(String folder, Memory file, Map<String, String> line) {
        long offset = number(line, "offset");
        long length = number(line, "length");
        long cardinality = number(line, "cardinality");
        return switch (folder) {
            case "iceberg" -> IcebergVectors.open(file, offset, length, cardinality);
            case "delta" -> DeltaVectors.open(file, offset, length, cardinality);
            case "paimon" -> PaimonVectors.open(file, offset, length, cardinality);
            default -> {
                DeletionVector bare = line.get("file").contains("64")
                        ? DeletionVector.wrapRoaring64(file)
                        : DeletionVector.wrapRoaring32(file);
                assertEquals(length, bare.bitmapByteSize());
                yield bare;
            }
        };
    }

    private static void check(DeletionVector vector, Map<String, String> line) {
        String name = line.toString();
        long[] positions = Vectors.positions(vector.validate());
        assertEquals(number(line, "cardinality"), vector.cardinality(), name);
        assertEquals(number(line, "cardinality"), positions.length, name);
        assertEquals(number(line, "sum"), LongStream.of(positions).sum(), name);
        if (positions.length > 0) {
            assertEquals(number(line, "min"), vector.first(), name);
            assertEquals(number(line, "max"), vector.last(), name);
            assertTrue(vector.contains(vector.first()) && vector.contains(vector.last()), name);
        }
        // Batches stop at 2^63 - 1.
        if (positions.length > 0 && vector.last() >= 0) {
            assertArrayEquals(positions, deletedByBatches(vector, positions), name);
            DeletionVector union = DeletionVectorBuilder.create().addAll(vector).build();
            assertArrayEquals(positions, Vectors.positions(union), name);
        }
    }

    /** What is missing from the live row ids of each batch that holds one of the positions. */
    private static long[] deletedByBatches(DeletionVector vector, long[] positions) {
        Selection scratch = new Selection();
        int size = 999;
        int[] rowIds = new int[size + 1];
        return Vectors.collect(out -> Arrays.stream(positions)
                .map(position -> position - position % size)
                .distinct()
                .forEach(start -> {
                    rowIds[vector.liveRowIds(start, size, rowIds, scratch)] = -1;
                    for (int row = 0, next = 0; row < size; row++) {
                        if (rowIds[next] == row) {
                            next++;
                        } else {
                            out.accept(start + row);
                        }
                    }
                }));
    }

    private static Map<String, List<StoredVector>> byFile(String folder) {
        return Corpus.table(folder + "/expected.tsv").stream()
                .collect(Collectors.groupingBy(
                        line -> folder + "/" + line.get("file"),
                        LinkedHashMap::new,
                        Collectors.mapping(
                                line -> new StoredVector(
                                        number(line, "offset"), number(line, "length"), number(line, "cardinality")),
                                Collectors.toList())));
    }

    private static Memory memory(String name) {
        return Memory.wrap(Corpus.bytes(name));
    }

    private static long number(Map<String, String> line, String column) {
        return Long.parseUnsignedLong(line.get(column));
    }
}

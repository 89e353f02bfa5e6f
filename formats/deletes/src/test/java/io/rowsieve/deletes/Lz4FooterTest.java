package io.rowsieve.deletes;

import static io.rowsieve.tests.support.PuffinFiles.withFooter;
import static io.rowsieve.tests.support.Vectors.assertMalformed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.tests.support.Corpus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Footers that were compressed by other libraries than the one that reads them. */
@Tag("once")
class Lz4FooterTest {
    /** Enough for a second block of 64 KiB. */
    private static final List<PuffinBlob> BLOBS = blobs(600);

    @ParameterizedTest
    @CsvSource({"K64, true, false, false", "K64, true, true, true", "K64, false, true, false", "M4, true, false, true"})
    void eachKindOfFrameIsRead(BlockSize size, boolean linked, boolean contentChecksum, boolean blockChecksums)
            throws IOException {
        assertEquals(BLOBS, list(frameOf(BLOBS, new Parameters(size, contentChecksum, blockChecksums, linked))));
    }

    @Test
    void linkedBlocksWithAContentSizeAreRead() throws IOException {
        Path path = Corpus.path("../cases/linked-lz4-footer.puffin");
        assumeTrue(Files.exists(path), "no cases beside the corpus");
        Memory file = Memory.wrap(Files.readAllBytes(path));
        List<PuffinBlob> blobs = IcebergVectors.list(file);
        assertEquals(
                1000,
                blobs.stream().map(PuffinBlob::referencedDataFile).distinct().count());
        for (PuffinBlob blob : blobs) {
            assertEquals(
                    blob.cardinality(),
                    IcebergVectors.open(file, blob).validate().cardinality());
        }
    }

    @Test
    void damagedLinkedBlocksAreRefused() throws IOException {
        byte[] frame = frameOf(BLOBS, new Parameters(BlockSize.K64, true, false, true));
        for (int at = frame.length - 1; at >= 0; at -= frame.length / 40) {
            byte[] cut = Arrays.copyOf(frame, at);
            assertMalformed("LZ4", () -> list(cut));
            byte[] flipped = frame.clone();
            flipped[at] ^= 1;
            assertThrows(MalformedDataException.class, () -> list(flipped));
        }
    }

    private static List<PuffinBlob> blobs(int count) {
        Random random = new Random(1);
        return Stream.generate(() -> new UUID(random.nextLong(), random.nextLong()))
                .map(id -> new PuffinBlob(id + ".parquet", 4, 42, 1))
                .limit(count)
                .toList();
    }

    private static byte[] frameOf(List<PuffinBlob> blobs, Parameters parameters) throws IOException {
        String json = blobs.stream()
                .map(blob -> "{\"type\":\"deletion-vector-v1\",\"offset\":4,\"length\":42,\"properties\":"
                        + "{\"cardinality\":\"1\",\"referenced-data-file\":\"" + blob.referencedDataFile() + "\"}}")
                .collect(joining(",", "{\"blobs\":[", "]}"));
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        try (OutputStream out = new FramedLZ4CompressorOutputStream(frame, parameters)) {
            out.write(json.getBytes(UTF_8));
        }
        return frame.toByteArray();
    }

    private static List<PuffinBlob> list(byte[] frame) {
        return IcebergVectors.list(Memory.wrap(withFooter(frame, 1)));
    }
}

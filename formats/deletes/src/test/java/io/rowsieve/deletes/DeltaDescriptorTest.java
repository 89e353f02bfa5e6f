package io.rowsieve.deletes;

import static io.rowsieve.deletes.Builders.builderOf;
import static io.rowsieve.tests.support.Vectors.assertMalformed;
import static io.rowsieve.tests.support.Vectors.positions;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.OptionalLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
class DeltaDescriptorTest {
    /** The first 32 bytes of the payload of {3}. */
    private static final String HEAD = "^Bg9^0rr910000000000iXQKl0rr91000005c8Xg";

    private static final String ID = "^-aqEH.-t@S}K{vb[*k^";
    private static final String NAME = "deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin";
    private static final URI ROOT = URI.create("s3://bucket/a%20table");

    @Test
    void bothZ85TailsAreRead() {
        assertArrayEquals(
                new long[] {3}, positions(inline(HEAD + "0@@r3", 34, 1).open()));
        assertArrayEquals(
                new long[] {3}, positions(inline(HEAD + "##093", 34, 1).open()));
        assertEquals(inline(HEAD + "0@@r3", 34, 1), DeltaDescriptor.inline(builderOf(3)));
    }

    @ParameterizedTest
    @CsvSource({
        "multiple of 5, " + HEAD + "0@@r, 34, 1",
        "U+007E, " + HEAD + "0@~r3, 34, 1",
        "overflows 4, " + HEAD + "%nSc1, 34, 1",
        "overflows 4, ##093" + HEAD + ", 34, 1",
        "overflows 1, " + HEAD + "###99, 33, 1",
        "sizeInBytes, " + HEAD + "##093, 35, 1",
        "sizeInBytes, " + HEAD + "0@@r3, 32, 1",
        "cardinality, " + HEAD + "0@@r3, 34, 2",
        "magic, wi5b=000010000siXQKl0rr91000f55c8Xg0@@D72lkbi5=-{L, 40, 6",
    })
    void badInlineTextIsRefused(String cause, String text, long size, long cardinality) {
        assertMalformed(cause, inline(text, size, cardinality)::open);
    }

    @Test
    void anEmptyVectorIsNeitherDecodedNorFetched() {
        assertTrue(inline("", 0, 0).open().isEmpty());
        DeltaDescriptor onDisk = new DeltaDescriptor("u", "?", OptionalLong.of(1), 12, 0);
        assertFalse(onDisk.needsFile());
        assertTrue(onDisk.open().isEmpty());
    }

    @Test
    void pathsAreResolvedAndEscaped() {
        assertEquals(URI.create(ROOT + "/ab/" + NAME), onDisk("u", "ab" + ID).location(ROOT));
        assertEquals(URI.create(ROOT + "/" + NAME), onDisk("u", ID).location(URI.create(ROOT + "/")));
        assertEquals(
                URI.create(ROOT + "/a:%2541%20%3F/" + NAME),
                onDisk("u", "a:%41 ?" + ID).location(ROOT));
        assertEquals(
                "/x%y z.bin", onDisk("p", "file:/x%25y%20z.bin").location(ROOT).getPath());
        assertMalformed("UUID", () -> onDisk("u", ID.substring(1)).location(ROOT));
        assertMalformed("UUID", () -> onDisk("u", ID.substring(0, 15) + "##093").location(ROOT));
        assertMalformed("bad path", () -> onDisk("p", "file:/a b").location(ROOT));
        assertMalformed("not absolute", () -> onDisk("p", "a.bin").location(ROOT));
        assertThrows(IllegalStateException.class, () -> inline("", 0, 0).location(ROOT));
    }

    @Test
    void aMissingOffsetIsOne() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        VectorFileWriter.delta(out).add(builderOf(3));
        Memory file = Memory.wrap(out.toByteArray());
        DeltaDescriptor descriptor = onDisk("u", ID);
        assertArrayEquals(new long[] {3}, positions(descriptor.open(file)));
        assertArrayEquals(
                new long[] {3},
                positions(descriptor.openFrame(file.slice(descriptor.frameOffset(), descriptor.frameSize()))));
        assertThrows(IllegalStateException.class, descriptor::open);
    }

    @Test
    void jsonIsReadAndWritten() {
        String json = "{\"storageType\":\"u\",\"pathOrInlineDv\":\"ab\",\"offset\":4,\"sizeInBytes\":34,"
                + "\"cardinality\":1}";
        assertEquals(json, DeltaDescriptor.parse(json).toJson());
        assertEquals(onDisk("u", "ab"), DeltaDescriptor.parse(json.replace(":4", ":null,\"maxRowIndex\":[{}]")));
        assertMalformed("storage type", () -> DeltaDescriptor.parse(json.replace("\"u\"", "\"x\"")));
        assertMalformed("\"r\" is not supported", () -> DeltaDescriptor.parse(json.replace("\"u\"", "\"r\"")));
        assertMalformed("negative", () -> DeltaDescriptor.parse(json.replace(":4", ":-4")));
        assertMalformed("32-bit", () -> DeltaDescriptor.parse(json.replace(":34", ":" + Long.MAX_VALUE)));
        assertMalformed("missing", () -> DeltaDescriptor.parse(json.replace("cardinality", "count")));
        assertMalformed("expected an object", () -> DeltaDescriptor.parse(""));
    }

    private static DeltaDescriptor inline(String text, long size, long cardinality) {
        return new DeltaDescriptor("i", text, OptionalLong.empty(), size, cardinality);
    }

    private static DeltaDescriptor onDisk(String type, String path) {
        return new DeltaDescriptor(type, path, OptionalLong.empty(), 34, 1);
    }
}

package io.rowsieve.deletes;

import static io.rowsieve.tests.support.PuffinFiles.FOOTER;
import static io.rowsieve.tests.support.PuffinFiles.lz4;
import static io.rowsieve.tests.support.PuffinFiles.withFooter;
import static io.rowsieve.tests.support.Vectors.assertMalformed;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
class PuffinFooterTest {
    private static final List<PuffinBlob> BLOBS = List.of(new PuffinBlob("a.parquet", 4, 42, 1));
    private static final byte[] PLAIN = withFooter(FOOTER.getBytes(UTF_8), 0);
    private static final byte[] COMPRESSED = withFooter(lz4(FOOTER.getBytes(UTF_8), 1), 1);

    @Test
    void plainAndCompressedFootersAreListed() {
        assertEquals(BLOBS, list(PLAIN));
        assertEquals(BLOBS, list(COMPRESSED));
    }

    @Test
    void theEndOfTheFileIsEnough() {
        Memory trailer = Memory.wrap(PLAIN, PLAIN.length - 12, 12);
        int size = (int) IcebergVectors.footerSize(trailer, PLAIN.length);
        assertEquals(PLAIN.length - 46, size);
        assertEquals(BLOBS, IcebergVectors.list(Memory.wrap(PLAIN, 46, size), PLAIN.length));
        assertThrows(IllegalArgumentException.class, () -> IcebergVectors.list(trailer, PLAIN.length));
        assertThrows(IllegalArgumentException.class, () -> IcebergVectors.footerSize(trailer, 11));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            not between header and footer | "length":42 | "length":43
            not between header and footer | "length":42 | "length":-1
            not between header and footer | "offset":4  | "offset":0
            not between header and footer | "offset":4  | "offset":9223372036854775807
            not a 64-bit integer          | "offset":4  | "offset":9223372036854775808
            not a 64-bit integer          | "offset":4  | "offset":4.0
            compression codec             | "fields":[] | "compression-codec":"zstd"
            "cardinality" is not a number | "1"         | "one"
            "cardinality" is not a string | "1"         | 1
            "cardinality" is negative     | "1"         | "-1"
            data-file" is missing         | referenced- | other-
            "blobs" is missing            | blobs       | blob
            expected an object            | [{          | [1,{
            nothing after                 | }]}         | }]}{}
            end-of-input                  | }]}         | }
            """)
    void aBadFooterIsRefused(String cause, String from, String to) {
        assertMalformed(cause, () -> list(withFooter(FOOTER.replace(from, to).getBytes(UTF_8), 0)));
    }

    @Test
    void badFlagsTextAndSizesAreRefused() {
        assertMalformed("flags", () -> list(withFooter(FOOTER.getBytes(UTF_8), 2)));
        assertMalformed("LZ4", () -> list(withFooter(FOOTER.getBytes(UTF_8), 1)));
        assertMalformed(
                "bad footer", () -> list(withFooter(FOOTER.replace("a.p", "ÿ").getBytes(ISO_8859_1), 0)));
        assertMalformed("nesting", () -> list(withFooter(("{\"a\":" + "[".repeat(5000)).getBytes(UTF_8), 0)));
        byte[] spaces = " ".repeat(1 << 20).getBytes(UTF_8);
        assertMalformed("64 MiB", () -> list(withFooter(lz4(spaces, 65), 1)));
    }

    @Test
    void truncationsAreRefused() {
        for (byte[] file : List.of(PLAIN, COMPRESSED)) {
            for (int at = 0; at < file.length; at++) {
                Memory cut = Memory.wrap(file, 0, at);
                assertThrows(MalformedDataException.class, () -> IcebergVectors.list(cut));
            }
        }
    }

    private static List<PuffinBlob> list(byte[] file) {
        return IcebergVectors.list(Memory.wrap(file));
    }
}

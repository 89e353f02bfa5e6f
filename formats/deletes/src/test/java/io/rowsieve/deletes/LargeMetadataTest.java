package io.rowsieve.deletes;

import static io.rowsieve.deletes.Builders.builderOf;
import static io.rowsieve.tests.support.PuffinFiles.FOOTER;
import static io.rowsieve.tests.support.PuffinFiles.lz4;
import static io.rowsieve.tests.support.PuffinFiles.withFooter;
import static io.rowsieve.tests.support.Vectors.assertMalformed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.DeletionVector;
import io.rowsieve.Memory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

/** Large footers and descriptors that we write are read back, and those past a limit are never written. */
@Tag("once")
class LargeMetadataTest {
    /** One more than Jackson reads by default. */
    private static final int LONG_STRING = 20_000_001;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @Test
    void aPuffinFileOf300000Vectors() throws IOException {
        PuffinWriter writer = PuffinWriter.create(out);
        DeletionVectorBuilder positions = builderOf(3);
        List<PuffinBlob> written = new ArrayList<>();
        for (int i = 0; i < 300_000; i++) {
            written.add(
                    writer.add("s3://bucket/warehouse/sales/orders/data/day=2026-01-01/" + i + ".parquet", positions));
        }
        assertEquals(writer.finish(), out.size());
        Memory file = Memory.wrap(out.toByteArray());
        assertTrue(IcebergVectors.footerSize(file, file.byteSize()) > 64 << 20);
        assertTrue(written.equals(IcebergVectors.list(file)));
    }

    @Test
    void aLongPathIsReadUnlessItIsCompressed() throws IOException {
        String path = "a".repeat(LONG_STRING) + "\0\"\u00e9\ud83d\ude00\ud800";
        PuffinWriter writer = PuffinWriter.create(out);
        PuffinBlob written = writer.add(path, builderOf(3));
        writer.finish();
        assertTrue(List.of(written).equals(IcebergVectors.list(Memory.wrap(out.toByteArray()))));

        byte[] footer = FOOTER.replace("a.parquet", "a".repeat(1_000_001)).getBytes(UTF_8);
        assertMalformed("length", () -> IcebergVectors.list(Memory.wrap(withFooter(lz4(footer, 1), 1))));
    }

    @Test
    void anInlineVectorOver16Megabytes() {
        RoaringBitmap container = RoaringBitmap.bitmapOf(
                IntStream.range(0, 1 << 15).map(i -> 2 * i).toArray());
        RoaringBitmap evens = new RoaringBitmap();
        for (long key = 0; key < 2000; key++) {
            evens.or(RoaringBitmap.addOffset(container, key << 16));
        }
        DeltaDescriptor written =
                DeltaDescriptor.inline(DeletionVectorBuilder.create().addAll(evens));
        assertTrue(written.pathOrInlineDv().length() >= LONG_STRING);

        DeltaDescriptor read = DeltaDescriptor.parse(written.toJson());
        assertTrue(written.equals(read));
        DeletionVector vector = read.open();
        assertEquals(evens.getLongCardinality(), vector.cardinality());
        assertEquals(evens.last(), vector.last());
    }

    @Test
    void anInlineVectorThatNoStringHoldsIsRefused() {
        DeltaDescriptor.checkFitsInline(1_717_986_812);
        String message = assertThrows(IllegalStateException.class, () -> DeltaDescriptor.checkFitsInline(1_717_986_813))
                .getMessage();
        assertTrue(message.contains("1717986813 bytes"), message);
    }

    @Test
    void aFullFooterRefusesAVectorAndLeavesASoundFile() throws IOException {
        PuffinWriter unlimited = PuffinWriter.create(out);
        unlimited.add("a", builderOf(1));
        unlimited.add("b", builderOf(2));
        unlimited.finish();
        byte[] expected = out.toByteArray();
        int footerSize = (int) IcebergVectors.footerSize(Memory.wrap(expected), expected.length);

        out.reset();
        PuffinWriter writer = PuffinWriter.create(out, footerSize);
        writer.add("a", builderOf(1));
        // One character, but two bytes.
        assertThrows(IllegalStateException.class, () -> writer.add("\u00e9", builderOf(2)));
        writer.add("b", builderOf(2));
        assertThrows(IllegalStateException.class, () -> writer.add("c", builderOf(3)));
        writer.finish();
        assertArrayEquals(expected, out.toByteArray());
    }

    @Test
    void theTrailerAloneShowsAFooterPastItsLimit() {
        assertEquals(Integer.MAX_VALUE, footerSize(Integer.MAX_VALUE - 16, 0));
        assertMalformed("2 GiB", () -> footerSize(Integer.MAX_VALUE - 15, 0));
        assertEquals((64 << 20) + 16, footerSize(64 << 20, 1));
        assertMalformed("64 MiB", () -> footerSize((64 << 20) + 1, 1));
    }

    private static long footerSize(int payloadSize, int flags) {
        Memory trailer = Memory.wrap(new byte[12]);
        trailer.copyFrom(0, new int[] {payloadSize, flags, PuffinFooter.MAGIC}, 0, 3);
        return IcebergVectors.footerSize(trailer, 1L << 40);
    }
}

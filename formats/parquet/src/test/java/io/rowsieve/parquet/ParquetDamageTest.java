package io.rowsieve.parquet;

import static io.rowsieve.parquet.Verdicts.kept;
import static io.rowsieve.parquet.Verdicts.prune;
import static io.rowsieve.tests.support.ParquetFiles.editChunks;
import static io.rowsieve.tests.support.ParquetFiles.editFooter;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.MalformedDataException;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.PositionalReader;
import io.rowsieve.tests.support.ParquetFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A damaged footer is a clear error, and a damaged filter keeps its group and says why. */
@Tag("once")
class ParquetDamageTest {
    private static final byte[] FILE = ParquetFiles.column("required int32 x", 1, 9);
    private static final ColumnMetaData CHUNK =
            ParquetFiles.footer(FILE).row_groups.get(0).columns.get(0).meta_data;

    @Test
    void everyTruncationIsRefused() {
        for (int length = 0; length < FILE.length; length++) {
            assertRefused(Arrays.copyOf(FILE, length), length < 12 ? "too few" : "PAR1");
        }
        int start = ParquetFiles.footerOffset(FILE);
        for (int end = start; end < FILE.length - 8; end++) {
            assertRefused(
                    ParquetFiles.withFooter(Arrays.copyOf(FILE, start), Arrays.copyOfRange(FILE, start, end)), "");
        }
    }

    @Test
    void aFooterLengthIsCheckedBeforeItIsRead() {
        byte[] file = FILE.clone();
        ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putInt(file.length - 8, -1);
        assertRefused(file, "4294967295 bytes exceeds the file");

        ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putInt(file.length - 8, 1 << 30);
        PositionalReader huge = new PositionalReader() {
            @Override
            public long byteSize() {
                return 1L << 40;
            }

            @Override
            public void readFully(long position, byte[] target, int targetOffset, int length) {
                assertEquals(8, length);
                System.arraycopy(file, file.length - length, target, targetOffset, length);
            }
        };
        MalformedDataException error = assertThrows(MalformedDataException.class, () -> ParquetPruner.wrap(huge));
        assertTrue(error.problem().contains("limit"), error.problem());
    }

    @Test
    void countsAndNestingAreBounded() {
        // 29, 49 and 79 open the lists of fields, row groups and orders; fc says that a count of structs follows.
        assertRefused(footerOf("29fcffffffff07"), "exceeds the 0 bytes");
        assertRefused(footerOf("29fc80897a" + "00".repeat(2_000_000)), "2000000 fields, over the limit");
        assertRefused(footerOf("49fc80897a" + "00".repeat(2_000_000)), "2000000 row groups are over the limit");
        assertRefused(footerOf("79fc80897a" + "00".repeat(2_000_000)), "2000000 column orders are over the limit");
        assertRefused(footerOf("491c19fc809bee02" + "00".repeat(6_000_000)), "chunks are over the limit");
        assertRefused(footerOf("fc".repeat(100_000)), "nested deeper than the limit of 64");
        assertRefused(footerOf("19".repeat(100_000)), "nested deeper than the limit of 64");
        // 100,000 groups, each the only child of the one before.
        assertRefused(footerOf("29fca08d06" + "4800150200".repeat(100_000)), "nested deeper than the limit of 200");
        // A group whose name takes a million bytes, and its 100 children.
        String wide = "29fc66" + "4800150200" + "48c0843d" + "61".repeat(1_000_000) + "15c80100" + "480000".repeat(100);
        assertRefused(footerOf(wide), "dotted names are over the limit");
    }

    @Test
    void aFooterThatContradictsItselfIsRefused() {
        assertRefused(
                editFooter(FILE, footer -> footer.row_groups.get(0).setNum_rows(3)),
                "hold 3 rows, but the footer counts 2");
        assertRefused(editFooter(FILE, footer -> footer.row_groups.get(0).setNum_rows(-2)), "possible row count");
        assertRefused(
                editFooter(FILE, footer -> footer.row_groups.get(0).columns.clear()), "has 0 columns");
        assertRefused(editFooter(FILE, footer -> footer.schema.get(0).setNum_children(2)), "schema ends before");
        assertRefused(editFooter(FILE, footer -> footer.schema.get(0).setNum_children(0)), "belong to no group");
    }

    @Test
    void aChunkThatContradictsTheSchemaKeepsItsGroup() {
        assertKeptBecause(editChunks(FILE, chunk -> chunk.setType(Type.FLOAT)), "contradicts");
        assertKeptBecause(editChunks(FILE, chunk -> chunk.setPath_in_schema(List.of("y"))), "contradicts");
        assertKeptBecause(editChunks(FILE, chunk -> chunk.setNum_values(1)), "contradicts");
    }

    @Test
    void aMisplacedFilterKeepsItsGroup() {
        assertEquals(List.of(), kept(prune(FILE, "x = 5")));
        for (long offset : new long[] {-7, 2, FILE.length - 50, Long.MAX_VALUE}) {
            assertKeptBecause(editChunks(FILE, chunk -> chunk.setBloom_filter_offset(offset)), "outside the file");
        }
        assertKeptBecause(editChunks(FILE, chunk -> chunk.bloom_filter_offset--), "row group 0 is ignored");
        assertKeptBecause(editChunks(FILE, chunk -> chunk.bloom_filter_length -= 32), "row group 0 is ignored");
        assertKeptBecause(editChunks(FILE, chunk -> chunk.setBloom_filter_length(Integer.MAX_VALUE)), "run past");
        assertKeptBecause(
                editFooter(
                        FILE, footer -> footer.row_groups.get(0).columns.get(0).setFile_path("part-1")),
                "another file");
    }

    @Test
    void everyBitFlipInAFiltersHeaderKeepsItsGroup() {
        int headerBytes = CHUNK.bloom_filter_length - 1024;
        for (int bit = 0; bit < headerBytes * 8; bit++) {
            byte[] file = FILE.clone();
            file[(int) CHUNK.bloom_filter_offset + bit / 8] ^= (byte) (1 << (bit % 8));
            assertKeptBecause(file, "row group 0 is ignored");
            assertKeptBecause(editChunks(file, ColumnMetaData::unsetBloom_filter_length), "row group 0 is ignored");
        }
    }

    @Test
    void aZeroedFilterKeepsItsGroup() {
        byte[] file = FILE.clone();
        int end = (int) CHUNK.bloom_filter_offset + CHUNK.bloom_filter_length;
        Arrays.fill(file, end - 1024, end, (byte) 0);
        assertKeptBecause(file, "it is empty");
    }

    @Test
    void groupsThatShareOneFilterCannotHaveItReadWithoutEnd() {
        int groups = 2_000;
        byte[] file = editFooter(FILE, footer -> {
            footer.setRow_groups(Collections.nCopies(groups, footer.row_groups.get(0)));
            footer.num_rows *= groups;
        });
        FileSelection selection = prune(file, "x = 5");
        assertTrue(selection.bytesRead() < file.length, () -> selection.bytesRead() + " bytes were read");
        assertTrue(kept(selection).contains(groups - 1));
        assertTrue(selection.notes().toString().contains("overlap"), selection.notes()::toString);
    }

    private static byte[] footerOf(String hex) {
        return ParquetFiles.withFooter(Arrays.copyOf(FILE, 4), HexFormat.of().parseHex(hex));
    }

    private static void assertRefused(byte[] file, String problem) {
        MalformedDataException error = assertThrows(MalformedDataException.class, () -> prune(file, "x = 5"));
        assertTrue(error.problem().contains(problem), error.getMessage());
    }

    private static void assertKeptBecause(byte[] file, String note) {
        FileSelection selection = prune(file, "x = 5");
        assertEquals(List.of(0), kept(selection));
        assertTrue(selection.notes().toString().contains(note), selection.notes()::toString);
    }
}

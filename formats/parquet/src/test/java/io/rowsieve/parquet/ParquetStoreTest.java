package io.rowsieve.parquet;

import static io.rowsieve.predicate.RowPredicate.parse;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.tests.support.ParquetFiles;
import io.rowsieve.tests.support.Store;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Round trips to an object store, splits, and cached tails. */
@Tag("once")
class ParquetStoreTest {
    private static final int GROUPS = 20;

    /** Every group needs its filters of two columns. Group 3 has the first row, and group 14 the second. */
    private static final RowPredicate TWO_ROWS = parse("a = 1103 AND b = 1103 OR b = 1114");

    private static final List<RowRange> THEIR_PAGES = List.of(new RowRange(350, 360), new RowRange(1_450, 1_460));

    /** The ids are dealt out to the groups in turn. A page has ten rows. */
    private static final byte[] FILE = ParquetFiles.write(
            "required int64 kind; required int64 a; required int64 b; required int64 between;",
            GROUPS * 100,
            100,
            options -> options.withPageRowCountLimit(10)
                    .withMinRowCountForPageSizeCheck(10)
                    .withDictionaryEncoding("kind", true),
            (row, i) -> {
                long id = i % 100L * GROUPS + i / 100;
                row.append("kind", id % 2).append("a", id).append("b", id).append("between", id);
            });

    @Test
    void aWholeFileTakesFourRoundsOrFiveIfItsFiltersHaveNoLength() throws IOException {
        byte[] older = ParquetFiles.editChunks(FILE, ColumnMetaData::unsetBloom_filter_length);
        for (int rounds = 4; rounds <= 5; rounds++) {
            Store store = new Store(rounds == 4 ? FILE : older).joining(0);
            assertEquals(THEIR_PAGES, ParquetPruner.wrap(store).prune(TWO_ROWS).rowRanges());
            assertEquals(rounds, store.rounds());
            assertTrue(store.requests().size() > GROUPS);
        }
    }

    @Test
    void aSplitWithACachedTailReadsOnlyItsOwnIndexes() throws IOException {
        byte[] cachedTail = ParquetPruner.wrap(Memory.wrap(FILE)).tail();
        assertArrayEquals(Arrays.copyOfRange(FILE, ParquetFiles.footerOffset(FILE), FILE.length), cachedTail);
        RowGroup own = ParquetFiles.footer(FILE).row_groups.get(14);
        long offset = own.file_offset;
        long length = own.total_compressed_size;
        Store store = new Store(FILE).joining(0);
        String sql = TWO_ROWS.toString();
        FileSelection selection;
        // docs:begin prune-split
        try (ParquetPruner file = ParquetPruner.wrap(store, cachedTail)) {
            selection = file.prune(RowPredicate.parse(sql), file.groupsOfSplit(offset, length));
        }
        // docs:end
        assertEquals(THEIR_PAGES.subList(1, 2), selection.rowRanges());
        assertEquals(2, store.rounds());
        long ownIndexes = own.columns.subList(1, 3).stream()
                .mapToLong(chunk -> (long) chunk.meta_data.bloom_filter_length
                        + chunk.column_index_length
                        + chunk.offset_index_length)
                .sum();
        assertEquals(ownIndexes, selection.bytesRead());
    }

    @Test
    void aSplitHasTheGroupsThatParquetJavaGivesIt() throws IOException {
        byte[] unsized = ParquetFiles.editFooter(
                FILE, footer -> footer.row_groups.forEach(RowGroup::unsetTotal_compressed_size));
        for (byte[] bytes : List.of(FILE, unsized)) {
            ParquetPruner pruner = ParquetPruner.wrap(Memory.wrap(bytes));
            RowGroup group = ParquetFiles.footer(FILE).row_groups.get(5);
            long middle = group.file_offset + group.total_compressed_size / 2;
            long[] cuts = {0, 5, 3_000, middle, middle + 1, 30_000, bytes.length};
            for (int i = 1; i < cuts.length; i++) {
                long start = cuts[i - 1];
                long end = cuts[i];
                try (ParquetFileReader theirs = ParquetFiles.open(bytes, options -> options.withRange(start, end))) {
                    assertArrayEquals(
                            theirs.getRowGroups().stream()
                                    .mapToInt(block -> (int) block.getRowIndexOffset() / 100)
                                    .toArray(),
                            pruner.groupsOfSplit(start, end - start));
                }
            }
        }
    }

    /** Each group wants 40 MiB, and so a wave of its own, and none gets as far as asking that filter. */
    @Test
    void groupsThatShareOneFilterDoNotFetchItAgainAndAgain() throws IOException {
        int footerOffset = ParquetFiles.footerOffset(FILE);
        byte[] edited = ParquetFiles.editFooter(
                FILE,
                footer -> footer.row_groups.forEach(group -> group.columns
                        .get(2)
                        .meta_data
                        .setBloom_filter_offset(footerOffset)
                        .setBloom_filter_length(40 << 20)));
        byte[] bytes = ParquetFiles.withFooter(
                Arrays.copyOf(Arrays.copyOf(FILE, footerOffset), footerOffset + (40 << 20)),
                Arrays.copyOfRange(edited, footerOffset, edited.length - 8));
        FileSelection selection = ParquetPruner.wrap(new Store(bytes)).prune(parse("a = 1103 AND b = 1103"));
        assertEquals(THEIR_PAGES.subList(0, 1), selection.rowRanges());
        assertTrue(selection.bytesRead() < 5L * bytes.length, selection.bytesRead() + " bytes");
    }

    @Test
    void aGroupThatIsPlacedOutsideTheFileStillHasASplit() throws IOException {
        for (long wrong : new long[] {-1 << 20, 1L << 40}) {
            byte[] bytes = ParquetFiles.editChunks(
                    FILE, chunk -> chunk.setData_page_offset(wrong).unsetDictionary_page_offset());
            assertEquals(GROUPS, ParquetPruner.wrap(Memory.wrap(bytes)).groupsOfSplit(0, bytes.length).length);
        }
    }
}

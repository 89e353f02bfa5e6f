package io.rowsieve.parquet;

import io.rowsieve.BloomFilter;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.MissingColumns;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.PositionalReader;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.bind.ColumnLookup;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.index.Ranking;
import io.rowsieve.predicate.internal.io.Input;
import io.rowsieve.predicate.internal.io.Split;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file, opened to find the rows that a predicate can skip. Opening reads the footer; pruning reads only the
 * Bloom filters, dictionaries and page indexes that the footer's statistics leave a use for. No data page is ever read.
 *
 * <p>For one thread at a time.
 */
public final class ParquetPruner implements PrunableFile {
    private final Input input;
    private final Footer footer;
    private final ColumnLookup lookup;
    private boolean byPages = true;
    private boolean byDictionaries = true;
    private Set<NanOrder> orders = EnumSet.allOf(NanOrder.class);

    private ParquetPruner(Input input) throws IOException {
        this.input = input;
        this.footer = Footer.read(input);
        lookup = footer.schema().newLookup();
    }

    /**
     * Opens a file, which stays open until {@link #close}.
     *
     * @throws MalformedDataException if it is not Parquet, or its footer is damaged, encrypted or over a limit
     * @throws IOException if reading fails
     */
    public static ParquetPruner open(Path path) throws IOException {
        Input input = Input.open(Footer.FORMAT, path);
        try {
            return new ParquetPruner(input);
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
    }

    /**
     * Views a whole file in the caller's memory, which must stay readable and unchanged. Filters are probed in place.
     *
     * @throws MalformedDataException as {@link #open} does
     */
    public static ParquetPruner wrap(Memory file) throws IOException {
        return new ParquetPruner(Input.wrap(Footer.FORMAT, file));
    }

    /**
     * Reads a file through the caller's reader, which the caller goes on owning.
     *
     * @throws MalformedDataException as {@link #open} does
     * @throws IOException if the reader does
     */
    public static ParquetPruner wrap(PositionalReader reader) throws IOException {
        return new ParquetPruner(Input.wrap(Footer.FORMAT, reader));
    }

    /**
     * As {@link #wrap(PositionalReader)}, with the last bytes of this very file from a cache: its {@link #tail}, or any
     * more or fewer. They must not change while this is in use.
     *
     * @throws IllegalArgumentException if they are longer than the file
     */
    public static ParquetPruner wrap(PositionalReader reader, byte[] tail) throws IOException {
        return new ParquetPruner(Input.wrap(Footer.FORMAT, reader, tail));
    }

    /**
     * From now on, reads no page index and keeps whole row groups, for a reader that cannot skip within one.
     *
     * @return this file
     */
    public ParquetPruner withoutPages() {
        byPages = false;
        return this;
    }

    /**
     * From now on, reads no dictionary. They take up to about 1 MiB a column in each group that statistics leave open.
     *
     * @return this file
     */
    public ParquetPruner withoutDictionaries() {
        byDictionaries = false;
        return this;
    }

    @Override
    public ParquetPruner nanOrder(NanOrder order) {
        orders = EnumSet.of(order);
        return this;
    }

    @Override
    public ParquetPruner missingColumns(MissingColumns meaning) {
        lookup.setMissing(meaning);
        return this;
    }

    @Override
    public byte[] tail() {
        input.checkOpen();
        return footer.tail();
    }

    @Override
    public int[] groupsOfSplit(long offset, long length) {
        return footer.groupsOf(new Split(offset, length));
    }

    @Override
    public ParquetPruner cautious() {
        footer.trust().beCautious();
        return this;
    }

    @Override
    public ParquetPruner trustWriter(String name) {
        footer.trust().trustWriter(name);
        return this;
    }

    @Override
    public String writer() {
        return footer.createdBy();
    }

    @Override
    public long rowCount() {
        return footer.rowCount();
    }

    @Override
    public List<Column> columns() {
        return footer.schema().columns();
    }

    @Override
    public List<RowRange> rowGroups() {
        return footer.rowGroups();
    }

    @Override
    public FileSelection prune(RowPredicate predicate) throws IOException {
        return judge(predicate, new Skip[footer.rowGroups().size()]);
    }

    @Override
    public FileSelection prune(RowPredicate predicate, int[] rowGroups) throws IOException {
        return judge(predicate, footer.rowGroups().allBut(rowGroups));
    }

    private FileSelection judge(RowPredicate predicate, @Nullable Skip[] skips) throws IOException {
        Objects.requireNonNull(predicate, "predicate");
        input.checkOpen();
        return new Pruning(input, footer, lookup, orders, predicate, skips).run(byDictionaries, byPages);
    }

    @Override
    public List<RowRange> bestFirst(Column column, boolean greatest, int[] rowGroups) throws IOException {
        input.checkOpen();
        Ranking ranking = new Ranking(column, footer.schema().field(column).domain(), greatest);
        PageLoader pages = new PageLoader(input, footer);
        for (int group : footer.rowGroups().sorted(rowGroups)) {
            RowGroupIndex index = indexOf(group);
            ChunkIndex chunk = index.chunk(column);
            pages.startGroup();
            PageCursor cursor = byPages && chunk != null && chunk.hasPages() ? PageCursor.open(chunk, pages) : null;
            IdentityHashMap<Column, PageCursor> cursors = new IdentityHashMap<>();
            if (cursor != null) {
                cursors.put(column, cursor);
            }
            Pieces pieces = new Pieces(index, footer.rowGroups().get(group), cursors);
            while (pieces.next()) {
                ranking.add(pieces.rows(), pieces);
            }
        }
        return ranking.bestFirst();
    }

    @Override
    public Optional<BloomFilter> bloomFilter(Column column, int rowGroup) throws IOException {
        input.checkOpen();
        Objects.checkIndex(rowGroup, footer.rowGroups().size());
        return Optional.ofNullable(indexOf(rowGroup).filter(column));
    }

    private RowGroupIndex indexOf(int group) {
        return new RowGroupIndex(
                new FilterLoader(input, footer), new DictionaryLoader(input, footer), footer, group, new Notes());
    }

    @Override
    public long bytesRead() {
        return input.bytesRead();
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}

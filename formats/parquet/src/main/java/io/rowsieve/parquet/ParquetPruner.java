package io.rowsieve.parquet;

import io.rowsieve.BloomFilter;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.PositionalReader;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.internal.ColumnLookup;
import io.rowsieve.predicate.internal.Input;
import io.rowsieve.predicate.internal.Notes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A Parquet file, opened to find the row groups that a predicate can skip. Opening reads the footer; pruning reads only
 * the Bloom filters that the footer's statistics leave a use for. No data page is ever read.
 *
 * <p>For one thread at a time.
 */
public final class ParquetPruner implements PrunableFile {
    private final Input input;
    private final Footer footer;
    private final ColumnLookup lookup;

    private ParquetPruner(Input input) throws IOException {
        this.input = input;
        this.footer = Footer.read(input);
        lookup = new ColumnLookup(footer.schema().columns());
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

    @Override
    public ParquetPruner cautious() {
        footer.trust().beCautious(KnownWriters.SOUND);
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
        input.checkOpen();
        return new Pruning(input, footer, lookup, predicate).run();
    }

    @Override
    public Optional<BloomFilter> bloomFilter(Column column, int rowGroup) throws IOException {
        input.checkOpen();
        Objects.checkIndex(rowGroup, footer.rowGroups().size());
        FilterLoader filters = new FilterLoader(input, footer.offset());
        return Optional.ofNullable(new RowGroupIndex(filters, footer, rowGroup, new Notes()).filter(column));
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

package io.rowsieve.orc;

import io.rowsieve.Allocator;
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
import io.rowsieve.predicate.internal.index.Statistics;
import io.rowsieve.predicate.internal.io.Input;
import io.rowsieve.predicate.internal.io.Split;
import io.rowsieve.predicate.internal.selection.Findings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An ORC file, opened for pruning. Opening reads its tail, and refuses a damaged one with a {@link
 * MalformedDataException}. Pruning reads a Bloom filter stream only
 * when statistics leave an equality or an IN undecided. In a file without a row index, each stripe is one row group.
 *
 * <p>Hive leaves files of zero bytes, and files with neither rows nor columns. They give no rows for any predicate.
 *
 * <p>For one thread at a time.
 */
public final class OrcPruner implements PrunableFile {
    private final Input input;
    private final Input.Span metadata;
    private final int tailLength;
    private final Footer footer;
    private final List<Column> columns;
    private final ColumnLookup lookup;
    private final IndexStore store;

    /** Kept between calls of {@link #bloomFilter}, which tend to walk through a stripe. */
    private @Nullable StripeIndex inspected;

    private Set<NanOrder> orders = EnumSet.allOf(NanOrder.class);

    /** A call that came from the caller's reader would take over the buffers of the call that is under way. */
    private boolean busy;

    private boolean closed;

    private OrcPruner(Input input) throws IOException {
        this.input = input;
        PostScript script = PostScript.read(input);
        Sections sections = new Sections(input, script.codec, script.blockSize);
        Input.Span footerSpan = new Input.Span(script.footerOffset, script.footerLength);
        if (!input.isLocal() && !input.holds(footerSpan) && script.footerLength <= Sections.MAX_BYTES) {
            // The stripe statistics come along, which spares pruning a round trip.
            input.holdTail((int) (input.size() - script.tailOffset()));
        }
        footer = input.size() == 0 ? Footer.ofNothing(script) : new Footer(sections.read(footerSpan), script);
        metadata = new Input.Span(script.metadataOffset, script.metadataLength);
        columns = footer.schema.columns();
        lookup = footer.schema.newLookup();
        store = new IndexStore(sections);
        tailLength = (int) (input.size() - script.tailOffset());
    }

    /**
     * Opens a file, which stays open until {@link #close}.
     *
     * @throws io.rowsieve.MalformedDataException if it is not ORC, or its footer is damaged or over a limit
     * @throws IOException if reading fails
     */
    public static OrcPruner open(Path file) throws IOException {
        Input input = Input.open(Proto.FORMAT, file);
        try {
            return new OrcPruner(input);
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
    }

    /** As {@link #open}, over a whole file in memory, which must stay open and unchanged while this is in use. */
    public static OrcPruner wrap(Memory file) throws IOException {
        return new OrcPruner(Input.wrap(Proto.FORMAT, file));
    }

    /** As {@link #open}, through the caller's reader, which must stay usable while this is in use. */
    public static OrcPruner wrap(PositionalReader file) throws IOException {
        return new OrcPruner(Input.wrap(Proto.FORMAT, file));
    }

    /**
     * As {@link #wrap(PositionalReader)}, with the last bytes of this very file from a cache: its {@link #tail}, or any
     * more or fewer. They are not copied, and must not change.
     *
     * @throws IllegalArgumentException if they are longer than the file
     */
    public static OrcPruner wrap(PositionalReader file, byte[] tail) throws IOException {
        return new OrcPruner(Input.wrap(Proto.FORMAT, file, tail));
    }

    /**
     * Keeps parsed indexes on the heap for later predicates, dropping the least recently used beyond a bound. The bound
     * starts at 0, which keeps none.
     *
     * @return this file
     * @throws IllegalArgumentException if the bound is negative
     */
    public OrcPruner cacheIndexes(long maxBytes) {
        if (maxBytes < 0) {
            throw new IllegalArgumentException("the cache's bound must not be negative: " + maxBytes);
        }
        store.setCacheLimit(maxBytes);
        return this;
    }

    @Override
    public OrcPruner cautious() {
        footer.trust.beCautious();
        inspected = null;
        return this;
    }

    @Override
    public OrcPruner trustWriter(String name) {
        footer.trust.trustWriter(name);
        inspected = null;
        return this;
    }

    @Override
    public OrcPruner nanOrder(NanOrder order) {
        orders = EnumSet.of(order);
        return this;
    }

    @Override
    public OrcPruner missingColumns(MissingColumns meaning) {
        lookup.setMissing(meaning);
        return this;
    }

    @Override
    public byte[] tail() throws IOException {
        return input.readBytes(input.size() - tailLength, tailLength);
    }

    @Override
    public int[] groupsOfSplit(long offset, long length) {
        return footer.groupsOf(new Split(offset, length));
    }

    @Override
    public String writer() {
        return input.size() == 0 ? "none" : footer.writer.toString();
    }

    @Override
    public long rowCount() {
        return footer.rows;
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public List<RowRange> rowGroups() {
        return footer.groups;
    }

    @Override
    public FileSelection prune(RowPredicate predicate) throws IOException {
        return judge(predicate, new Skip[footer.groups.size()]);
    }

    @Override
    public FileSelection prune(RowPredicate predicate, int[] rowGroups) throws IOException {
        return judge(predicate, footer.groups.allBut(rowGroups));
    }

    private FileSelection judge(RowPredicate predicate, @Nullable Skip[] skips) throws IOException {
        Objects.requireNonNull(predicate, "predicate");
        enter();
        try {
            Findings findings = new Findings(footer.groups, skips);
            if (columns.isEmpty() && footer.rows == 0) {
                findings.notes.add("the file is empty: it has no rows and no columns");
                return findings.toSelection(0);
            }
            inspected = null;
            long before = input.bytesRead();
            new Pruning(input, footer, store, lookup, orders, predicate, findings).run(metadata);
            return findings.toSelection(input.bytesRead() - before);
        } finally {
            busy = false;
            store.release();
        }
    }

    @Override
    public List<RowRange> bestFirst(Column column, boolean greatest, int[] rowGroups) throws IOException {
        enter();
        try {
            Column own = own(column);
            ColumnRules rules = new ColumnRules(own, footer, new Notes());
            Ranking ranking = new Ranking(own, rules.domain(), greatest);
            inspected = null;
            StripeIndex index = null;
            for (int group : footer.groups.sorted(rowGroups)) {
                if (index == null || index.stripe != footer.stripeOf(group)) {
                    index = openStripe(footer.stripeOf(group));
                }
                if (index != null) {
                    index.moveTo(group);
                }
                ranking.add(footer.groups.get(group), index == null ? (unknown, into) -> {} : index);
            }
            return ranking.bestFirst();
        } finally {
            busy = false;
            store.release();
        }
    }

    private Column own(Column column) {
        int position = Collections.binarySearch(columns, column, Comparator.comparingInt(Column::id));
        if (position < 0 || !columns.get(position).equals(column)) {
            throw new IllegalArgumentException(column.name() + " is not a column of this file");
        }
        return columns.get(position);
    }

    private @Nullable StripeIndex openStripe(int stripe) throws IOException {
        try {
            return new StripeIndex(footer, stripe, store, column -> new ColumnRules(column, footer, new Notes()));
        } catch (MalformedDataException damagedStripeFooter) {
            return null;
        }
    }

    private void enter() {
        input.checkOpen();
        if (busy) {
            throw new IllegalStateException("the file is in use: it must not be called from its own PositionalReader");
        }
        busy = true;
    }

    /**
     * {@inheritDoc} It is a copy on the heap.
     *
     * @throws IllegalArgumentException if the column is not one of this file's
     */
    @Override
    public Optional<BloomFilter> bloomFilter(Column column, int rowGroup) throws IOException {
        enter();
        try {
            return readFilter(column, rowGroup);
        } finally {
            busy = false;
        }
    }

    private Optional<BloomFilter> readFilter(Column given, int rowGroup) throws IOException {
        int stripe = footer.stripeOf(Objects.checkIndex(rowGroup, footer.groups.size()));
        Column column = own(given);
        StripeIndex index = inspected;
        // A failed read leaves the stripe half loaded, so it is put back only on success.
        inspected = null;
        if (index == null || index.stripe != stripe || (store.isHalfFull() && !index.hasLoaded(column))) {
            index = openStripe(stripe);
        }
        if (index == null) {
            return Optional.empty();
        }
        index.moveTo(rowGroup);
        Statistics statistics = new Statistics();
        index.statistics(column, statistics);
        BloomFilter filter = statistics.allowsFilter() ? index.filter(column) : null;
        inspected = index;
        return Optional.ofNullable(filter).map(inBuffer -> inBuffer.copy(Allocator.heap()));
    }

    @Override
    public long bytesRead() {
        return input.bytesRead();
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            inspected = null;
            store.setCacheLimit(0);
            store.release();
            input.close();
        }
    }
}

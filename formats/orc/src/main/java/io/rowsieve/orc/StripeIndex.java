package io.rowsieve.orc;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.internal.index.GroupIndex;
import io.rowsieve.predicate.internal.index.Statistics;
import io.rowsieve.predicate.internal.io.Input.Span;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The indexes of one stripe, pointed at one row group after another. A stream is read when a group first needs it. */
final class StripeIndex implements GroupIndex {
    /** One column's streams. Each stays null if it is missing, damaged or distrusted. */
    private static final class Streams {
        final ColumnRules rules;
        boolean triedRowIndex;
        boolean triedFilters;

        @Nullable
        Entries rowIndex;

        @Nullable
        FilterStream filters;

        Streams(ColumnRules rules) {
            this.rules = rules;
        }
    }

    // The fields of a filter that can hold its bits.
    private static final int BITSET = 2;
    private static final int UTF8_BITSET = 3;

    final int stripe;

    private final Footer footer;
    private final IndexStore store;
    private final StripeLayout layout;
    private final Function<Column, ColumnRules> rulesOf;
    private final IdentityHashMap<Column, Streams> streams = new IdentityHashMap<>(4);
    private boolean inPass;
    private boolean withdrewFilters;
    private int entry;
    private long rows;

    /** Reads the stripe's footer, and takes over the store's buffers from any earlier stripe. */
    StripeIndex(Footer footer, int stripe, IndexStore store, Function<Column, ColumnRules> rulesOf) throws IOException {
        this.footer = footer;
        this.stripe = stripe;
        this.store = store;
        this.rulesOf = rulesOf;
        store.nextStripe();
        layout = store.layout(footer.stripes.get(stripe), footer.schema.typeCount());
    }

    /** Prepares for judging groups in ascending order. */
    void startPass() {
        inPass = true;
    }

    @Nullable
    Span rowIndexStream(Column column) {
        return layout.stream(column.id(), StripeLayout.ROW_INDEX);
    }

    boolean hasLoaded(Column column) {
        return streams.containsKey(column);
    }

    /** The group is numbered through the file. */
    void moveTo(int group) {
        entry = group - footer.firstGroup(stripe);
        rows = footer.groups.rows(group);
    }

    @Override
    public void statistics(Column column, Statistics into) throws IOException {
        Streams own = streamsOf(column);
        try {
            if (!own.triedRowIndex) {
                own.triedRowIndex = true;
                Span span = rowIndexStream(column);
                own.rowIndex = span == null ? null : store.rowIndex(span, footer.groupCount(stripe));
            }
            if (own.rowIndex != null) {
                Proto fields = own.rowIndex.get(entry);
                while (fields.next()) {
                    if (fields.field() == 2) {
                        into.clear();
                        StatisticsReader.read(fields.message(), own.rules, rows, false, into);
                    }
                }
            }
        } catch (MalformedDataException e) {
            into.clear();
            own.rowIndex = null;
            own.rules.ignore("in stripe " + stripe + ", row group statistics", e.problem());
        }
    }

    @Override
    public @Nullable BloomFilter filter(Column column) throws IOException {
        Streams own = streamsOf(column);
        try {
            if (!own.triedFilters) {
                own.triedFilters = true;
                Span span = trustedFilterStream(own.rules);
                if (span != null) {
                    int groups = footer.groupCount(stripe);
                    own.filters = inPass ? store.filters(span, groups) : store.allFilters(span, groups);
                }
            }
            return own.filters == null ? null : unlessEmpty(own.filters.entry(entry), own.rules);
        } catch (MalformedDataException e) {
            withdrawFilters(own, e);
            return null;
        }
    }

    /** Only a group without values has an empty filter by rights. */
    private @Nullable BloomFilter unlessEmpty(Proto message, ColumnRules rules) throws IOException {
        BloomFilter filter = BloomFilter.wrap(
                BloomFormat.ORC, Memory.wrap(message.bytes, message.start, message.end - message.start));
        while (message.next()) {
            if ((message.field() == BITSET || message.field() == UTF8_BITSET) && message.hasSetBit()) {
                return filter;
            }
        }
        Statistics counted = new Statistics();
        statistics(rules.column, counted);
        if (counted.mayHaveValues()) {
            rules.ignore("some Bloom filters", "they are empty, although the column may have values");
            return null;
        }
        return filter;
    }

    /**
     * Ends a pass, and returns whether it stands. If a filter stream proved damaged, what its earlier entries said is
     * void too: the groups must be judged again, which then happens without it.
     */
    boolean finishPass() throws IOException {
        for (Streams own : streams.values()) {
            try {
                if (own.filters != null) {
                    own.filters.finish();
                    own.filters = null;
                    own.triedFilters = false;
                }
            } catch (MalformedDataException e) {
                withdrawFilters(own, e);
            }
        }
        boolean stands = !withdrewFilters;
        withdrewFilters = false;
        return stands;
    }

    private void withdrawFilters(Streams own, MalformedDataException damage) {
        own.filters = null;
        withdrewFilters = true;
        own.rules.ignore("in stripe " + stripe + ", Bloom filters", damage.problem());
    }

    @Nullable
    Span trustedFilterStream(ColumnRules rules) {
        int id = rules.column.id();
        Span utf8 = layout.stream(id, StripeLayout.BLOOM_FILTER_UTF8);
        Span span = utf8 != null ? utf8 : layout.stream(id, StripeLayout.BLOOM_FILTER);
        return span != null && rules.believesFilters(utf8 != null, layout.bloomEncoding(id)) ? span : null;
    }

    private Streams streamsOf(Column column) {
        Streams own = streams.get(column);
        if (own == null) {
            own = new Streams(rulesOf.apply(column));
            streams.put(column, own);
        }
        return own;
    }
}

package io.rowsieve.parquet;

import io.rowsieve.BloomFilter;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.ColumnLookup;
import io.rowsieve.predicate.internal.Evaluator;
import io.rowsieve.predicate.internal.GroupIndex;
import io.rowsieve.predicate.internal.Input;
import io.rowsieve.predicate.internal.Input.Span;
import io.rowsieve.predicate.internal.Notes;
import io.rowsieve.predicate.internal.Statistics;
import io.rowsieve.predicate.internal.Survivors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One predicate's pass over the row groups. Each group is first judged without reading anything, which shows the first
 * filter that it needs. Those filters are fetched for many groups together, since writers put them side by side.
 */
final class Pruning {
    private static final int MAX_WAITING_GROUPS = 256;
    private static final int MAX_WAITING_BYTES = 8 << 20;

    private final Input input;
    private final Footer footer;
    private final FilterLoader filters;
    private final Notes notes = new Notes();
    private final Evaluator evaluator;
    private final @Nullable Skip[] skips;
    private final List<Integer> waitingGroups = new ArrayList<>();
    private final List<Span> waitingFilters = new ArrayList<>();
    private long waitingBytes;

    Pruning(Input input, Footer footer, ColumnLookup columns, RowPredicate predicate) {
        this.input = input;
        this.footer = footer;
        filters = new FilterLoader(input, footer.offset());
        Schema schema = footer.schema();
        evaluator =
                new Evaluator(predicate, columns, column -> schema.field(column).domain(), notes);
        skips = new Skip[footer.rowGroups().size()];
    }

    FileSelection run() throws IOException {
        long before = input.bytesRead();
        footer.noteStaleTotal(notes);
        for (int group = 0; group < skips.length; group++) {
            Rehearsal rehearsal = new Rehearsal(new RowGroupIndex(filters, footer, group, notes));
            skips[group] = evaluator.judge(rehearsal);
            if (rehearsal.firstWanted != null) {
                await(group, rehearsal.firstWanted);
            }
        }
        judgeWaitingGroups();
        return Survivors.of(footer.rowGroups(), skips, notes, input.bytesRead() - before);
    }

    private void await(int group, ColumnChunk chunk) throws IOException {
        waitingGroups.add(group);
        if (chunk.filterLength > 0) {
            waitingFilters.add(new Span(chunk.filterOffset, chunk.filterLength));
            waitingBytes += chunk.filterLength;
        }
        if (waitingGroups.size() == MAX_WAITING_GROUPS || waitingBytes >= MAX_WAITING_BYTES) {
            judgeWaitingGroups();
        }
    }

    private void judgeWaitingGroups() throws IOException {
        input.prefetch(filters.foundOverlap() ? List.of() : waitingFilters);
        for (int group : waitingGroups) {
            skips[group] = evaluator.judge(new RowGroupIndex(filters, footer, group, notes));
        }
        waitingGroups.clear();
        waitingFilters.clear();
        waitingBytes = 0;
        // An open file should not go on holding the filters.
        input.prefetch(List.of());
    }

    /** Gives the statistics, and in place of a filter remembers that it was wanted. */
    private static final class Rehearsal implements GroupIndex {
        private final RowGroupIndex index;
        private @Nullable ColumnChunk firstWanted;

        Rehearsal(RowGroupIndex index) {
            this.index = index;
        }

        @Override
        public void statistics(Column column, Statistics into) {
            index.statistics(column, into);
        }

        @Override
        public @Nullable BloomFilter filter(Column column) {
            if (firstWanted == null) {
                firstWanted = index.chunkWithFilter(column);
            }
            return null;
        }
    }
}

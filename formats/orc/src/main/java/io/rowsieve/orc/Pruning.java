package io.rowsieve.orc;

import io.rowsieve.MalformedDataException;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.ColumnLookup;
import io.rowsieve.predicate.internal.Evaluator;
import io.rowsieve.predicate.internal.Input.Span;
import io.rowsieve.predicate.internal.Notes;
import java.io.IOException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One predicate's way through a file: the file's statistics, each stripe's, and then the groups of those left. */
final class Pruning {
    final Notes notes = new Notes();

    private final Footer footer;
    private final IndexStore store;
    private final IdentityHashMap<Column, ColumnRules> rules = new IdentityHashMap<>(4);
    private final Evaluator evaluator;
    private final List<Column> columns;
    private final @Nullable Skip[] skips;

    Pruning(Footer footer, IndexStore store, ColumnLookup allColumns, RowPredicate predicate) {
        this.footer = footer;
        this.store = store;
        evaluator =
                new Evaluator(predicate, allColumns, column -> rulesOf(column).domain(), notes);
        columns = evaluator.columns();
        skips = new Skip[footer.groups.size()];
    }

    /** Returns the reason to skip each group, or null to keep it. */
    @Nullable
    Skip[] run(Span metadata) throws IOException {
        if (skips.length == 0) {
            return skips;
        }
        Skip all = byMerged(footer.reread(), Footer.STATISTICS_FIELD, footer.rows, Skip.Reason.FILE_STATISTICS);
        if (all != null) {
            Arrays.fill(skips, all);
            return skips;
        }
        Entries stripeStatistics = readStripeStatistics(metadata);
        for (int stripe = 0; stripe < footer.stripes.size(); stripe++) {
            long rows = footer.stripes.get(stripe).rows();
            Skip skip = stripeStatistics == null || rows == 0
                    ? null
                    : byMerged(stripeStatistics.get(stripe), 1, rows, Skip.Reason.STRIPE_STATISTICS);
            if (skip != null) {
                Arrays.fill(skips, footer.firstGroup(stripe), footer.firstGroup(stripe + 1), skip);
            } else if (rows > 0 && footer.hasRowIndex()) {
                judgeGroups(stripe);
            }
        }
        return skips;
    }

    private ColumnRules rulesOf(Column column) {
        return rules.computeIfAbsent(column, c -> new ColumnRules(c, footer, notes));
    }

    private @Nullable Entries readStripeStatistics(Span metadata) throws IOException {
        // A lone stripe's are the file's.
        if (metadata.length() == 0 || footer.stripes.size() == 1) {
            return null;
        }
        try {
            return store.metadata(metadata, footer.stripes.size());
        } catch (MalformedDataException e) {
            notes.add("stripe statistics are ignored: " + e.problem());
            return null;
        }
    }

    /** Judges by a message that repeats a field of statistics for each column. */
    private @Nullable Skip byMerged(Proto message, int field, long rows, Skip.Reason level) throws IOException {
        Entries perColumn;
        try {
            perColumn = new Entries(message, field, footer.schema.typeCount());
        } catch (MalformedDataException e) {
            String whose = level == Skip.Reason.FILE_STATISTICS ? "file" : "some stripe";
            notes.add(whose + " statistics are ignored: " + e.problem());
            return null;
        }
        return evaluator.byStatistics(
                (column, into) -> StatisticsReader.read(perColumn.get(column.id()), rulesOf(column), rows, true, into),
                level);
    }

    private void judgeGroups(int stripe) throws IOException {
        StripeIndex index;
        try {
            index = new StripeIndex(footer, stripe, store, this::rulesOf);
        } catch (MalformedDataException e) {
            notes.add("the indexes of stripe " + stripe + " are ignored, as its footer is damaged: " + e.problem());
            return;
        }
        index.startPass(columns);
        do {
            for (int group = footer.firstGroup(stripe); group < footer.firstGroup(stripe + 1); group++) {
                index.moveTo(group);
                skips[group] = evaluator.judge(index);
            }
        } while (!index.finishPass());
    }
}

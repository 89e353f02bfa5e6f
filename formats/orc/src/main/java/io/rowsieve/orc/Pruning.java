package io.rowsieve.orc;

import io.rowsieve.MalformedDataException;
import io.rowsieve.orc.KnownWriters.Claim;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.bind.ColumnLookup;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.index.Evaluator;
import io.rowsieve.predicate.internal.io.Input;
import io.rowsieve.predicate.internal.io.Input.Span;
import io.rowsieve.predicate.internal.io.Rounds;
import io.rowsieve.predicate.internal.selection.Findings;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One predicate's way through a file: the file's statistics, each stripe's, and then the groups of those left. */
final class Pruning {
    private final Findings findings;
    private final Notes notes;
    private final Input input;
    private final Footer footer;
    private final IndexStore store;
    private final IdentityHashMap<Column, ColumnRules> rules = new IdentityHashMap<>(4);
    private final Evaluator evaluator;
    private final @Nullable Skip[] skips;

    /** Judges the groups that have no reason to be skipped yet, and fills theirs in. */
    Pruning(
            Input input,
            Footer footer,
            IndexStore store,
            ColumnLookup columns,
            Set<NanOrder> orders,
            RowPredicate predicate,
            Findings findings) {
        this.input = input;
        this.footer = footer;
        this.store = store;
        this.findings = findings;
        notes = findings.notes;
        skips = findings.skips;
        evaluator = new Evaluator(predicate, columns, column -> rulesOf(column).domain(), orders, notes);
    }

    void run(Span metadata) throws IOException {
        List<Integer> stripes = stripesLeft();
        if (stripes.isEmpty()) {
            return;
        }
        RowRange file = new RowRange(0, footer.rows);
        Skip all = byMerged(footer.reread(), Footer.STATISTICS_FIELD, file, Skip.Reason.FILE_STATISTICS);
        if (all != null) {
            stripes.forEach(stripe -> skipStripe(stripe, all));
            return;
        }
        // One stripe's own indexes say more than the statistics of all stripes, and cost less.
        if (stripes.size() > 1 || input.holds(metadata) || !footer.hasRowIndex()) {
            judgeStripes(stripes, metadata);
        }
        if (footer.hasRowIndex() && evaluator.columns().stream().anyMatch(this::mayServe)) {
            List<Rounds.Step> steps = List.of(this::footerOf, this::rowIndexesOf, this::filtersOf);
            Rounds.run(input, stripesLeft(), steps, this::judgeGroups);
        }
    }

    private boolean mayServe(Column column) {
        return rulesOf(column).believesStatistics() || !rulesOf(column).doubts(Claim.FILTERS);
    }

    private List<Integer> stripesLeft() {
        return IntStream.range(0, footer.stripes.size())
                .filter(stripe -> footer.groupsOf(stripe).anyMatch(group -> skips[group] == null))
                .boxed()
                .toList();
    }

    private int[] groupsLeft(int stripe) {
        return footer.groupsOf(stripe).filter(group -> skips[group] == null).toArray();
    }

    private void skipStripe(int stripe, @Nullable Skip skip) {
        for (int group : groupsLeft(stripe)) {
            skips[group] = skip;
        }
    }

    private void judgeStripes(List<Integer> stripes, Span metadata) throws IOException {
        Entries statistics = readStripeStatistics(metadata);
        if (statistics != null) {
            for (int stripe : stripes) {
                long first = footer.groups
                        .get(footer.groupsOf(stripe).min().orElseThrow())
                        .start();
                RowRange rows =
                        new RowRange(first, first + footer.stripes.get(stripe).rows());
                skipStripe(stripe, byMerged(statistics.get(stripe), 1, rows, Skip.Reason.STRIPE_STATISTICS));
            }
        }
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
    private @Nullable Skip byMerged(Proto message, int field, RowRange rows, Skip.Reason level) throws IOException {
        Entries perColumn;
        try {
            perColumn = new Entries(message, field, footer.schema.typeCount());
        } catch (MalformedDataException e) {
            String whose = level == Skip.Reason.FILE_STATISTICS ? "file" : "some stripe";
            notes.add(whose + " statistics are ignored: " + e.problem());
            return null;
        }
        Skip skip = evaluator.byStatistics(
                (column, into) ->
                        StatisticsReader.read(perColumn.get(column.id()), rulesOf(column), rows.count(), true, into),
                level);
        if (skip == null && evaluator.allMatch()) {
            findings.allMatch(rows);
        }
        return skip;
    }

    private List<Span> footerOf(int stripe) {
        return uncached(Stream.of(footer.stripes.get(stripe).footer()));
    }

    private List<Span> rowIndexesOf(int stripe) throws IOException {
        StripeIndex index = open(stripe);
        return index == null ? List.of() : uncached(evaluator.columns().stream().map(index::rowIndexStream));
    }

    /** Every filter that could decide a group, since waiting for the first one's answer would cost a round each. */
    private List<Span> filtersOf(int stripe) throws IOException {
        StripeIndex index = open(stripe);
        if (index == null) {
            return List.of();
        }
        Set<Column> wanted = new LinkedHashSet<>();
        for (int group : groupsLeft(stripe)) {
            index.moveTo(group);
            wanted.addAll(evaluator.filtersWanted(index));
        }
        return uncached(wanted.stream().map(column -> index.trustedFilterStream(rulesOf(column))));
    }

    private List<Span> uncached(Stream<@Nullable Span> streams) {
        return streams.filter(Objects::nonNull)
                .filter(span -> !store.isCached(span))
                .toList();
    }

    private @Nullable StripeIndex open(int stripe) throws IOException {
        try {
            return new StripeIndex(footer, stripe, store, this::rulesOf);
        } catch (MalformedDataException e) {
            notes.add("the indexes of stripe " + stripe + " are ignored, as its footer is damaged: " + e.problem());
            return null;
        }
    }

    private void judgeGroups(int stripe) throws IOException {
        StripeIndex index = open(stripe);
        if (index == null) {
            return;
        }
        int[] groups = groupsLeft(stripe);
        index.startPass();
        do {
            for (int group : groups) {
                index.moveTo(group);
                skips[group] = evaluator.judge(index);
                if (skips[group] == null && evaluator.allMatch()) {
                    findings.allMatch(footer.groups.get(group));
                }
            }
        } while (!index.finishPass());
    }
}

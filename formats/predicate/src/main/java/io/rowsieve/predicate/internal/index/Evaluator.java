package io.rowsieve.predicate.internal.index;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.bind.Binder;
import io.rowsieve.predicate.internal.bind.Bound;
import io.rowsieve.predicate.internal.bind.ColumnLookup;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.index.Term.Verdict;
import io.rowsieve.predicate.internal.value.Domain;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A predicate bound to one file, which judges its row groups one at a time. Made for one pruning, on one thread. */
public final class Evaluator {
    private final Term root;
    private final Evidence[] evidence;
    private final Term.Walk walk = new Term.Walk();
    private final BitSet deciding = new BitSet();

    // Neighbouring groups mostly fall for the same reason, and then share one object.
    private final BitSet lastBlamed = new BitSet();
    private Skip lastSkip = new Skip(Skip.Reason.NEVER_TRUE, List.of());

    /**
     * Binds a predicate. {@code domains} is asked once for each column that it names.
     *
     * @throws IllegalArgumentException if a column is unknown or ambiguous, or the predicate is nested too deeply
     */
    public Evaluator(RowPredicate predicate, ColumnLookup columns, Function<Column, Domain> domains, Notes notes) {
        Binder binder = new Binder(columns, domains, notes);
        Bound bound = binder.bind(predicate);
        evidence = binder.subjects().stream()
                .map(subject -> new Evidence(subject, notes))
                .toArray(Evidence[]::new);
        walk.columns = evidence.length;
        root = new Terms(evidence).of(bound);
    }

    /** Returns the columns that the predicate names and the file has, so that their indexes can be read together. */
    public List<Column> columns() {
        return List.of(evidence).stream().map(e -> e.column).toList();
    }

    /** Judges by statistics alone: returns why the rows cannot match, or null. {@code level} says whose they are. */
    public @Nullable Skip byStatistics(GroupIndex index, Skip.Reason level) throws IOException {
        return start(index, null) == Verdict.NO ? skip(level) : null;
    }

    /** Judges a row group by its statistics, and then by those filters that could still rule it out. */
    public @Nullable Skip judge(GroupIndex index) throws IOException {
        Skip skip = byStatistics(index, Skip.Reason.ROW_GROUP_STATISTICS);
        if (root.verdict != Verdict.ASK_INDEX) {
            return skip;
        }
        root.judge(walk, /* byFilters= */ true);
        return root.verdict == Verdict.NO ? skip(Skip.Reason.BLOOM_FILTER) : null;
    }

    /** Returns whether the rows judged last were kept only because they may hold a NaN. */
    public boolean keptForNaN() {
        return root.verdict != Verdict.NO && root.needsNaN != 0;
    }

    /** Returns the columns whose filters {@link #judge} may ask for. */
    public List<Column> filtersWanted(GroupIndex index) throws IOException {
        return start(index, null) == Verdict.ASK_INDEX ? undecided(column -> column.hasList) : List.of();
    }

    /** Returns those of the columns with pages whose pages could rule out some of a group's rows. */
    public List<Column> pagesWanted(GroupIndex index, Predicate<Column> hasPages) throws IOException {
        return start(index, hasPages) == Verdict.ASK_INDEX
                ? undecided(column -> hasPages.test(column.column))
                : List.of();
    }

    private Verdict start(GroupIndex index, @Nullable Predicate<Column> hasPages) throws IOException {
        for (Evidence column : evidence) {
            if (!index.isUnchanged(column.column)) {
                column.forget();
            }
        }
        walk.number++;
        walk.index = index;
        walk.hasPages = hasPages;
        root.judge(walk, /* byFilters= */ false);
        return root.verdict;
    }

    private List<Column> undecided(Predicate<Evidence> mayServe) {
        findDecidingColumns();
        return deciding.stream()
                .mapToObj(slot -> evidence[slot])
                .filter(mayServe)
                .map(e -> e.column)
                .toList();
    }

    private void findDecidingColumns() {
        walk.number++;
        deciding.clear();
        root.explain(walk, deciding);
    }

    private Skip skip(Skip.Reason evidenceKind) {
        findDecidingColumns();
        Skip.Reason reason = deciding.isEmpty() ? Skip.Reason.NEVER_TRUE : evidenceKind;
        if (reason != lastSkip.reason() || !deciding.equals(lastBlamed)) {
            lastBlamed.clear();
            lastBlamed.or(deciding);
            lastSkip = new Skip(
                    reason,
                    deciding.stream()
                            .mapToObj(slot -> evidence[slot].column.name())
                            .toList());
        }
        return lastSkip;
    }
}

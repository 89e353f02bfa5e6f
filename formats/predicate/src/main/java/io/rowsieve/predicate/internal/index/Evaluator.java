package io.rowsieve.predicate.internal.index;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.NanOrder;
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
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A predicate bound to one file, which judges its row groups one at a time. Made for one pruning, on one thread. */
public final class Evaluator {
    private final RowPredicate predicate;
    private final Set<NanOrder> orders;
    private final Binder binder;
    private final Bound bound;
    private final Evidence[] evidence;
    private final Terms terms;
    private final Term root;

    // Made when they are first needed.
    private @Nullable Term failure;
    private @Nullable Term byDictionaries;

    private final Term.Walk walk = new Term.Walk();
    private final BitSet deciding = new BitSet();

    // Neighbouring groups mostly fall for the same reason, and then share one object.
    private final BitSet lastBlamed = new BitSet();
    private Skip lastSkip = new Skip(Skip.Reason.NEVER_TRUE, List.of());

    /**
     * Binds a predicate, for engines that compare floats in any of some ways. {@code domains} is asked once for each
     * column that it names.
     *
     * @throws IllegalArgumentException if a column is unknown or ambiguous, or the predicate is nested too deeply
     */
    public Evaluator(
            RowPredicate predicate,
            ColumnLookup columns,
            Function<Column, Domain> domains,
            Set<NanOrder> orders,
            Notes notes) {
        this.predicate = predicate;
        this.orders = orders;
        binder = new Binder(columns, domains, notes);
        bound = binder.bind(predicate);
        evidence = Evidence.of(binder.subjects(), notes);
        walk.columns = evidence.length;
        terms = new Terms(evidence, orders);
        root = terms.of(bound);
    }

    /** Returns the columns that the predicate names and the file has, so that their indexes can be read together. */
    public List<Column> columns() {
        return List.of(evidence).stream().map(e -> e.column).toList();
    }

    /** Judges by statistics alone: returns why the rows cannot match, or null. {@code level} says whose they are. */
    public @Nullable Skip byStatistics(GroupIndex index, Skip.Reason level) throws IOException {
        return start(root, index, null) == Verdict.NO ? skip(root, level) : null;
    }

    /** Judges a row group by its statistics, and then by those filters that could still rule it out. */
    public @Nullable Skip judge(GroupIndex index) throws IOException {
        return judge(root, index, Skip.Reason.BLOOM_FILTER);
    }

    /** As {@link #judge}, by dictionaries in place of filters. */
    public @Nullable Skip byDictionaries(GroupIndex index) throws IOException {
        return judge(dictionaryRoot(), index, Skip.Reason.DICTIONARY);
    }

    private @Nullable Skip judge(Term whole, GroupIndex index, Skip.Reason finerIndex) throws IOException {
        Verdict verdict = start(whole, index, null);
        if (verdict != Verdict.ASK_INDEX) {
            return verdict == Verdict.NO ? skip(whole, Skip.Reason.ROW_GROUP_STATISTICS) : null;
        }
        whole.judge(walk, /* byFilters= */ true);
        return whole.verdict == Verdict.NO ? skip(whole, finerIndex) : null;
    }

    /** Returns whether the statistics of the rows judged last, which were kept, show that every one of them matches. */
    public boolean allMatch() throws IOException {
        if (failure == null) {
            failure = terms.of(binder.bindFailure(predicate));
        }
        walk.number++;
        failure.judge(walk, /* byFilters= */ false);
        return failure.verdict == Verdict.NO;
    }

    /** Returns whether the rows judged last were kept only because they may hold a NaN. */
    public boolean keptForNaN() {
        return root.verdict != Verdict.NO && root.needsNaN != 0;
    }

    /** Returns the columns whose filters {@link #judge} may ask for. */
    public List<Column> filtersWanted(GroupIndex index) throws IOException {
        return wanted(root, index, null, column -> column.hasList);
    }

    /** Returns the columns whose dictionaries {@link #byDictionaries} may ask for. */
    public List<Column> dictionariesWanted(GroupIndex index) throws IOException {
        return wanted(dictionaryRoot(), index, null, column -> index.hasDictionary(column.column));
    }

    /** Returns those of the columns with pages whose pages could rule out some of a group's rows. */
    public List<Column> pagesWanted(GroupIndex index, Predicate<Column> hasPages) throws IOException {
        return wanted(root, index, hasPages, column -> hasPages.test(column.column));
    }

    private Term dictionaryRoot() {
        if (byDictionaries == null) {
            byDictionaries = new DictionaryTerms(binder.subjects(), evidence, terms, orders).of(bound);
        }
        return byDictionaries;
    }

    private Verdict start(Term whole, GroupIndex index, @Nullable Predicate<Column> hasPages) throws IOException {
        for (Evidence column : evidence) {
            if (!index.isUnchanged(column.column)) {
                column.forget();
            }
        }
        walk.number++;
        walk.index = index;
        walk.hasPages = hasPages;
        whole.judge(walk, /* byFilters= */ false);
        return whole.verdict;
    }

    private List<Column> wanted(
            Term whole, GroupIndex index, @Nullable Predicate<Column> hasPages, Predicate<Evidence> mayServe)
            throws IOException {
        if (start(whole, index, hasPages) != Verdict.ASK_INDEX) {
            return List.of();
        }
        findDecidingColumns(whole);
        return deciding.stream()
                .mapToObj(slot -> evidence[slot])
                .filter(mayServe)
                .map(e -> e.column)
                .toList();
    }

    private void findDecidingColumns(Term whole) {
        walk.number++;
        deciding.clear();
        whole.explain(walk, deciding);
    }

    private Skip skip(Term whole, Skip.Reason evidenceKind) {
        findDecidingColumns(whole);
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

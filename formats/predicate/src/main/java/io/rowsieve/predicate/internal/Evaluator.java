package io.rowsieve.predicate.internal;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.Term.Verdict;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A predicate bound to one file, which judges its row groups one at a time. Made for one pruning, on one thread. */
public final class Evaluator {
    private final Term root;
    private final Evidence[] evidence;
    private final BitSet blamed = new BitSet();

    // Terms are walked without recursion, since an engine's threads may have small stacks.
    private final Deque<Junction> unfinished = new ArrayDeque<>();
    private long walk;

    // Neighbouring groups mostly fall for the same reason, and then share one object.
    private final BitSet lastBlamed = new BitSet();
    private Skip lastSkip = new Skip(Skip.Reason.NEVER_TRUE, List.of());

    /**
     * Binds a predicate. {@code domains} is asked once for each column that it names.
     *
     * @throws IllegalArgumentException if a column is unknown or ambiguous, or the predicate is nested too deeply
     */
    public Evaluator(RowPredicate predicate, ColumnLookup columns, Function<Column, Domain> domains, Notes notes) {
        Leaves leaves = new Leaves(columns, domains, notes);
        root = new Binder(leaves).bind(predicate);
        evidence = leaves.evidence.toArray(new Evidence[0]);
    }

    /** Returns the columns that the predicate names, so that their indexes can be read together. */
    public List<Column> columns() {
        return List.of(evidence).stream().map(e -> e.column).toList();
    }

    /** Judges by statistics alone: returns why the rows cannot match, or null. {@code level} says whose they are. */
    public @Nullable Skip byStatistics(GroupIndex index, Skip.Reason level) throws IOException {
        for (Evidence column : evidence) {
            column.forget();
        }
        return settle(index, /* byFilters= */ false) == Verdict.NO ? skip(level) : null;
    }

    /** Judges a row group by its statistics, and then by those filters that could still rule it out. */
    public @Nullable Skip judge(GroupIndex index) throws IOException {
        Skip skip = byStatistics(index, Skip.Reason.ROW_GROUP_STATISTICS);
        if (root.verdict == Verdict.ASK_FILTER && settle(index, /* byFilters= */ true) == Verdict.NO) {
            return skip(Skip.Reason.BLOOM_FILTER);
        }
        return skip;
    }

    /** Judges the terms that matter: by statistics, or else by filters those that statistics left to them. */
    private Verdict settle(GroupIndex index, boolean byFilters) throws IOException {
        walk++;
        visit(root, index, byFilters);
        for (Junction junction = unfinished.peek(); junction != null; junction = unfinished.peek()) {
            Term part = junction.wanted();
            if (part == null) {
                unfinished.pop();
            } else if (part.walk == walk || (byFilters && part.verdict != Verdict.ASK_FILTER)) {
                junction.take(part);
            } else {
                visit(part, index, byFilters);
            }
        }
        return root.verdict;
    }

    private void visit(Term term, GroupIndex index, boolean byFilters) throws IOException {
        term.walk = walk;
        if (term instanceof Junction junction) {
            junction.restart();
            unfinished.push(junction);
        } else if (byFilters) {
            ((Term.Leaf) term).askFilter(index);
        } else {
            ((Term.Leaf) term).judge(index);
        }
    }

    /** Marks the columns that gave the verdict of {@link Verdict#NO}. */
    private void findBlamed() {
        walk++;
        blamed.clear();
        blame(root);
        while (!unfinished.isEmpty()) {
            unfinished.pop().culprits().forEach(this::blame);
        }
    }

    private void blame(Term term) {
        if (term instanceof Term.Leaf leaf) {
            blamed.set(leaf.evidence.slot);
        } else if (term instanceof Junction junction && junction.walk != walk) {
            junction.walk = walk;
            if (junction.contradictedColumns == 0) {
                unfinished.push(junction);
            } else {
                blamed.set(Long.numberOfTrailingZeros(junction.contradictedColumns));
            }
        }
    }

    private Skip skip(Skip.Reason evidenceKind) {
        findBlamed();
        Skip.Reason reason = blamed.isEmpty() ? Skip.Reason.NEVER_TRUE : evidenceKind;
        if (reason != lastSkip.reason() || !blamed.equals(lastBlamed)) {
            lastBlamed.clear();
            lastBlamed.or(blamed);
            lastSkip = new Skip(
                    reason,
                    blamed.stream()
                            .mapToObj(slot -> evidence[slot].column.name())
                            .toList());
        }
        return lastSkip;
    }
}

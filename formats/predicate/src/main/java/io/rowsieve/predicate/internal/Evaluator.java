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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A predicate bound to one file, which judges its row groups one at a time. Made for one pruning, on one thread. */
public final class Evaluator {
    /** Sets the verdict of a leaf. */
    private interface Judgement {
        void of(Term.Leaf leaf, GroupIndex index) throws IOException;
    }

    private static final Judgement BY_STATISTICS = Term.Leaf::judge;
    private static final Judgement BY_FILTERS = Term.Leaf::askFilter;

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

    /** Returns the columns that the predicate names and the file has, so that their indexes can be read together. */
    public List<Column> columns() {
        return List.of(evidence).stream().map(e -> e.column).toList();
    }

    /** Judges by statistics alone: returns why the rows cannot match, or null. {@code level} says whose they are. */
    public @Nullable Skip byStatistics(GroupIndex index, Skip.Reason level) throws IOException {
        return start(index, BY_STATISTICS) == Verdict.NO ? skip(level) : null;
    }

    /** Judges a row group by its statistics, and then by those filters that could still rule it out. */
    public @Nullable Skip judge(GroupIndex index) throws IOException {
        Skip skip = byStatistics(index, Skip.Reason.ROW_GROUP_STATISTICS);
        if (root.verdict == Verdict.ASK_INDEX && settle(index, BY_FILTERS, /* onlyUndecided= */ true) == Verdict.NO) {
            return skip(Skip.Reason.BLOOM_FILTER);
        }
        return skip;
    }

    /** Returns whether the rows judged last were kept only because they may hold a NaN. */
    public boolean keptForNaN() {
        return root.verdict != Verdict.NO && root.needsNaN != 0;
    }

    /** Returns the columns whose filters {@link #judge} may ask for. */
    public List<Column> filtersWanted(GroupIndex index) throws IOException {
        start(index, BY_STATISTICS);
        return undecidedColumns();
    }

    /** Returns those of the columns with pages whose pages could rule out some of a group's rows. */
    public List<Column> pagesWanted(GroupIndex index, Predicate<Column> hasPages) throws IOException {
        start(index, (leaf, group) -> {
            leaf.judge(group);
            if (leaf.verdict != Verdict.NO) {
                boolean mayNarrow = !leaf.holdsThroughout(group) && hasPages.test(leaf.evidence.column);
                leaf.verdict = mayNarrow ? Verdict.ASK_INDEX : Verdict.MAYBE;
            }
        });
        return undecidedColumns();
    }

    private Verdict start(GroupIndex index, Judgement judgement) throws IOException {
        for (Evidence column : evidence) {
            if (!index.isUnchanged(column.column)) {
                column.forget();
            }
        }
        return settle(index, judgement, /* onlyUndecided= */ false);
    }

    /** Judges the terms that matter, or of those only the ones that the last walk left to a finer index. */
    private Verdict settle(GroupIndex index, Judgement judgement, boolean onlyUndecided) throws IOException {
        walk++;
        visit(root, index, judgement);
        for (Junction junction = unfinished.peek(); junction != null; junction = unfinished.peek()) {
            Term part = junction.wanted();
            if (part == null) {
                unfinished.pop();
            } else if (part.walk == walk || (onlyUndecided && part.verdict != Verdict.ASK_INDEX)) {
                junction.take(part);
            } else {
                visit(part, index, judgement);
            }
        }
        return root.verdict;
    }

    private void visit(Term term, GroupIndex index, Judgement judgement) throws IOException {
        term.walk = walk;
        if (term instanceof Junction junction) {
            junction.restart();
            unfinished.push(junction);
        } else {
            judgement.of((Term.Leaf) term, index);
        }
    }

    private List<Column> undecidedColumns() {
        if (root.verdict != Verdict.ASK_INDEX) {
            return List.of();
        }
        walk++;
        BitSet slots = new BitSet();
        Deque<Term> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            Term term = pending.pop();
            if (term instanceof Term.Leaf leaf) {
                slots.set(leaf.evidence.slot);
            } else if (term.walk != walk) {
                term.walk = walk;
                pending.addAll(((Junction) term).undecided());
            }
        }
        return slots.stream().mapToObj(slot -> evidence[slot].column).toList();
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

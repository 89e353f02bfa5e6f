package io.rowsieve.predicate.internal.batch;

import io.rowsieve.JoinFilter;
import io.rowsieve.internal.compare.Comparisons;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.internal.bind.Bound;
import io.rowsieve.predicate.internal.bind.Bound.Subject;
import io.rowsieve.predicate.internal.value.Conversion;
import io.rowsieve.predicate.internal.value.JoinKeys;
import io.rowsieve.predicate.internal.value.KeyList;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Bound} tree as steps, for a {@link Batch} to run. They keep every row where the tree may be true. No domain
 * may be of padded text. For one thread.
 */
public final class Program {
    // Roughly, against comparing a number.
    static final double MATCH_COST = 8;
    private static final double TEXT_ORDER_COST = 15;
    private static final double NUMBER_SET_COST = 5;
    private static final double TEXT_SET_COST = 25;

    final Step root;

    private final NanOrder order;
    private final IdentityHashMap<Bound, Step> known = new IdentityHashMap<>(4);
    private @Nullable String inexactPart;

    public Program(Bound bound, NanOrder order) {
        this.order = order;
        root = stepOf(bound);
        known.clear();
    }

    /** Describes the first part that keeps rows where it may be false, or returns null. */
    public @Nullable String inexactPart() {
        return inexactPart;
    }

    /** About what a row costs at most, where comparing a number costs 1. */
    public double cost() {
        return root.cost();
    }

    /** It does little but recurse, since each level of the tree has its frame on the stack. */
    private Step stepOf(Bound bound) {
        Step step = known.get(bound);
        if (step instanceof Junction again) {
            again.share();
        } else if (step == null && bound instanceof Bound.Junction junction) {
            List<Step> parts = new ArrayList<>();
            for (Bound part : junction.parts()) {
                parts.add(stepOf(part));
            }
            step = Junction.of(junction.all(), NumberStep.merge(junction.all(), parts));
        } else if (step == null) {
            step = leaf(bound);
        }
        known.put(bound, step);
        return step;
    }

    private Step leaf(Bound leaf) {
        if (leaf instanceof Bound.Comparison comparison) {
            return comparison(comparison);
        }
        if (leaf instanceof Bound.In in) {
            return new ListSteps(in).toStep(order);
        }
        if (leaf instanceof Bound.StartsWith starts) {
            int slot = starts.subject().slot();
            Step match = new Step.Test(slot, Comparisons.startingWith(starts.prefix(), false), MATCH_COST);
            return negatedIf(starts.negated(), slot, match);
        }
        if (leaf instanceof Bound.IsNull isNull) {
            Step notNull = Step.notNull(isNull.subject().slot());
            return isNull.negated() ? notNull : new Step.Complement(notNull);
        }
        if (leaf instanceof Bound.InJoin join) {
            return join(join);
        }
        if (leaf instanceof Bound.Unclear unclear) {
            noteInexact(unclear.value() + " has no certain meaning for " + describe(unclear.subject()));
            return Step.notNull(unclear.subject().slot());
        }
        noteInexact("it has an unknown() term, as columnsIn of several columns does too");
        return Junction.constant(true);
    }

    private Step comparison(Bound.Comparison comparison) {
        Subject subject = comparison.subject();
        if (!subject.domain().isBytes()) {
            NumberLine line = new NumberLine(subject.domain(), order);
            return new NumberStep(subject.slot(), line, line.rangesOf(comparison));
        }
        boolean below = comparison.isBelow();
        boolean inclusive = comparison.isInclusive();
        byte[] limit = (byte[]) comparison.value().limit(below, inclusive);
        return new Step.Test(subject.slot(), Comparisons.beyond(limit, below, inclusive), TEXT_ORDER_COST);
    }

    /** A filter in the column's own unit is probed. Any other counts by its keys or their ranges, converted. */
    private Step join(Bound.InJoin join) {
        Subject subject = join.subject();
        JoinFilter filter = join.source().filter();
        JoinKeys keys = JoinKeys.of(join.source());
        KeyList list = keys.keys();
        boolean isClear = !(join.implied() instanceof Bound.Unclear);
        boolean probes = isClear && list != null && Conversion.sharesUnit(list, subject.domain());
        boolean isExact = probes ? filter.isExact() : isClear && keys.highs() == null;
        if (isClear && !isExact) {
            noteInexact("the join filter on " + describe(subject) + " does not hold its keys exactly");
        }
        Step holds = probes ? probe(subject, filter) : stepOf(join.implied());
        if (join.negated() && !isExact) {
            return Step.notNull(subject.slot());
        }
        return negatedIf(join.negated(), subject.slot(), holds);
    }

    static Step probe(Subject subject, JoinFilter filter) {
        double cost = subject.domain().isBytes() ? TEXT_SET_COST : NUMBER_SET_COST;
        return new Step.Test(subject.slot(), Comparisons.probing(filter), cost);
    }

    /** SQL's NOT, of a step on one column that is null just where the column is. */
    static Step negatedIf(boolean negated, int slot, Step step) {
        return negated ? Junction.of(true, List.of(Step.notNull(slot), new Step.Complement(step))) : step;
    }

    private void noteInexact(String part) {
        if (inexactPart == null) {
            inexactPart = part;
        }
    }

    private static String describe(Subject subject) {
        Column column = subject.column();
        return column.name() + " (" + column.type() + ")";
    }
}

package io.rowsieve.predicate.internal;

import io.rowsieve.predicate.RowPredicate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns a predicate into {@link Term}s, pushing NOT to the leaves. A part that occurs several times is bound once. There
 * is no recursion, since an engine's threads may have small stacks.
 */
final class Binder {
    /** Text may have 200 levels of parentheses, and each can hold a NOT, an OR and an AND. */
    private static final int MAX_TREE_DEPTH = 600;

    /** An AND or OR whose parts are being bound. */
    private record Unfinished(
            RowPredicate source, boolean negated, int depth, Iterator<RowPredicate> parts, List<Term> terms) {}

    private final Leaves leaves;
    private final Deque<Unfinished> unfinished = new ArrayDeque<>();
    private final IdentityHashMap<RowPredicate, Term> boundAsWritten = new IdentityHashMap<>();
    private final IdentityHashMap<RowPredicate, Term> boundNegated = new IdentityHashMap<>();

    Binder(Leaves leaves) {
        this.leaves = leaves;
    }

    /** Returns a term that may be true wherever the predicate is true. */
    Term bind(RowPredicate predicate) {
        Term finished = start(predicate, false, 0);
        for (Unfinished top = unfinished.peek(); top != null; top = unfinished.peek()) {
            if (finished != null) {
                top.terms().add(finished);
            }
            finished = top.parts().hasNext()
                    ? start(top.parts().next(), top.negated(), top.depth() + 1)
                    : finish(unfinished.pop());
        }
        return Objects.requireNonNull(finished);
    }

    /** Returns the term, or null if it waits for its parts. */
    private @Nullable Term start(RowPredicate predicate, boolean negated, int depth) {
        for (; predicate instanceof RowPredicate.Not not && depth <= MAX_TREE_DEPTH; depth++) {
            predicate = not.term();
            negated = !negated;
        }
        if (depth > MAX_TREE_DEPTH) {
            throw new IllegalArgumentException("the predicate is nested deeper than " + MAX_TREE_DEPTH);
        }
        Term term = bound(negated).get(predicate);
        if (term != null) {
            return term;
        }
        List<RowPredicate> parts = predicate instanceof RowPredicate.And and
                ? and.terms()
                : predicate instanceof RowPredicate.Or or ? or.terms() : null;
        if (parts != null) {
            unfinished.push(new Unfinished(predicate, negated, depth, parts.iterator(), new ArrayList<>()));
            return null;
        }
        term = leaves.bind(predicate, negated);
        bound(negated).put(predicate, term);
        return term;
    }

    private Term finish(Unfinished junction) {
        boolean all = (junction.source() instanceof RowPredicate.And) != junction.negated();
        if (all && junction.source() instanceof RowPredicate.And and) {
            for (int i = 1; i < and.terms().size(); i++) {
                Term implied =
                        leaves.impliedBy(and.terms().get(i - 1), and.terms().get(i));
                if (implied != null) {
                    junction.terms().add(implied);
                }
            }
        }
        Term term = new Junction(all, junction.terms());
        bound(junction.negated()).put(junction.source(), term);
        return term;
    }

    private IdentityHashMap<RowPredicate, Term> bound(boolean negated) {
        return negated ? boundNegated : boundAsWritten;
    }
}

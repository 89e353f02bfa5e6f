package io.rowsieve.predicate;

import io.rowsieve.predicate.internal.PredicateLimits;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.RandomAccess;

/**
 * The terms of one AND or OR followed by those of another. They are copied together only when one is asked for, so that
 * {@code p = p.or(x)} in a loop takes linear time. Immutable and thread-safe.
 */
final class JoinedTerms extends AbstractList<RowPredicate> implements RandomAccess {
    private final int size;

    /** The two lists, or the one that they were copied into. */
    private volatile List<List<RowPredicate>> pieces;

    private JoinedTerms(List<RowPredicate> first, List<RowPredicate> second) {
        size = first.size() + second.size();
        pieces = List.of(first, second);
    }

    /**
     * Joins the immutable terms of two predicates. Past a limit the two are nested instead, since {@code p = p.or(p)}
     * would double the list each time.
     */
    static List<RowPredicate> of(
            RowPredicate first, List<RowPredicate> firstTerms, RowPredicate second, List<RowPredicate> secondTerms) {
        return (long) firstTerms.size() + secondTerms.size() > PredicateLimits.MAX_VALUES
                ? List.of(first, second)
                : new JoinedTerms(firstTerms, secondTerms);
    }

    static List<RowPredicate> immutable(List<RowPredicate> terms) {
        return terms instanceof JoinedTerms ? terms : List.copyOf(terms);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public RowPredicate get(int index) {
        if (pieces.size() > 1) {
            pieces = List.of(copyTogether());
        }
        return pieces.get(0).get(index);
    }

    private List<RowPredicate> copyTogether() {
        List<RowPredicate> all = new ArrayList<>(size);
        Deque<List<RowPredicate>> pending = new ArrayDeque<>();
        pending.push(this);
        while (!pending.isEmpty()) {
            List<RowPredicate> next = pending.pop();
            if (next instanceof JoinedTerms joined) {
                List<List<RowPredicate>> parts = joined.pieces;
                for (int i = parts.size() - 1; i >= 0; i--) {
                    pending.push(parts.get(i));
                }
            } else {
                all.addAll(next);
            }
        }
        return all;
    }
}

package io.rowsieve.predicate;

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
    /** Two lists longer than this are nested and not joined: {@code p = p.or(p)} would double in length each time. */
    private static final int LONG_LIST = 1_024;

    private final int size;

    /** The two lists, or the one that they were copied into. */
    private volatile List<List<RowPredicate>> pieces;

    private JoinedTerms(List<RowPredicate> first, List<RowPredicate> second) {
        size = Math.addExact(first.size(), second.size());
        pieces = List.of(first, second);
    }

    /** Both lists must be immutable. {@code second} stands for {@code secondTerms} where those are nested. */
    static List<RowPredicate> of(List<RowPredicate> firstTerms, List<RowPredicate> secondTerms, RowPredicate second) {
        boolean nested = Math.min(firstTerms.size(), secondTerms.size()) > LONG_LIST;
        return new JoinedTerms(firstTerms, nested ? List.of(second) : secondTerms);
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

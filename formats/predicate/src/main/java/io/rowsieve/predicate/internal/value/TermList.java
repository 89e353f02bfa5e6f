package io.rowsieve.predicate.internal.value;

import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.And;
import io.rowsieve.predicate.RowPredicate.Not;
import io.rowsieve.predicate.RowPredicate.Or;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The terms of an AND or OR. Two that are joined are copied together only when a term is asked for, so that {@code p =
 * p.or(x)} in a loop takes linear time. Immutable and thread-safe.
 */
public final class TermList extends AbstractList<RowPredicate> implements RandomAccess {
    public final Prepared prepared = new Prepared();

    private final int size;
    private final int depth;

    /** Two lists, or the one that they were copied into. */
    private volatile List<List<RowPredicate>> pieces;

    private TermList(List<List<RowPredicate>> pieces, int size, int depth) {
        this.pieces = pieces;
        this.size = size;
        this.depth = depth;
    }

    public static TermList copyOf(List<RowPredicate> terms) {
        if (terms instanceof TermList immutable) {
            return immutable;
        }
        List<RowPredicate> copy = List.copyOf(terms);
        int depth = 0;
        for (RowPredicate term : copy) {
            depth = Math.max(depth, 1 + depthOf(term));
        }
        return new TermList(List.of(copy), copy.size(), depth);
    }

    /**
     * Returns the terms of two predicates in a junction of some kind. Past a limit the two are nested instead, since
     * {@code p = p.or(p)} would double the list each time.
     */
    public static TermList joined(RowPredicate first, RowPredicate second, Class<? extends RowPredicate> kind) {
        TermList head = termsIn(kind, first);
        TermList tail = termsIn(kind, second);
        return (long) head.size + tail.size > PredicateLimits.MAX_VALUES
                ? copyOf(List.of(first, second))
                : new TermList(List.of(head, tail), head.size + tail.size, Math.max(head.depth, tail.depth));
    }

    private static TermList termsIn(Class<? extends RowPredicate> kind, RowPredicate predicate) {
        TermList own = termsOf(predicate);
        return own != null && kind.isInstance(predicate) ? own : copyOf(List.of(predicate));
    }

    /** Returns null unless the predicate is an AND or an OR. */
    public static @Nullable TermList termsOf(RowPredicate predicate) {
        return (TermList) (predicate instanceof And and ? and.terms() : predicate instanceof Or or ? or.terms() : null);
    }

    /** Returns how many ANDs, ORs and NOTs lie above the deepest condition. */
    public static int depthOf(RowPredicate predicate) {
        int nots = 0;
        for (; predicate instanceof Not not; nots++) {
            predicate = not.term();
        }
        TermList terms = termsOf(predicate);
        return nots + (terms == null ? 0 : terms.depth);
    }

    /** Whether it may hold so many conditions that what is worked out from them is worth keeping. */
    public boolean isLong() {
        return size >= Prepared.LONG_LIST || depth > 2;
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
            if (next instanceof TermList joined) {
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

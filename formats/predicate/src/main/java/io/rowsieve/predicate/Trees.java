package io.rowsieve.predicate;

import io.rowsieve.predicate.RowPredicate.And;
import io.rowsieve.predicate.RowPredicate.Not;
import io.rowsieve.predicate.RowPredicate.Or;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares and hashes AND, OR and NOT. A record's own methods recurse, and would overflow a small stack. */
final class Trees {
    /** Enough to tell predicates apart, and a bound on the work where parts are shared. */
    private static final int HASHED_NODES = 10_000;

    private record Pair(RowPredicate left, RowPredicate right) {}

    private Trees() {}

    static boolean equal(RowPredicate tree, @Nullable Object other) {
        if (!(other instanceof RowPredicate otherTree)) {
            return false;
        }
        IdentityHashMap<RowPredicate, RowPredicate> compared = new IdentityHashMap<>();
        Deque<Pair> pending = new ArrayDeque<>(List.of(new Pair(tree, otherTree)));
        while (!pending.isEmpty()) {
            Pair pair = pending.pop();
            if (isLeaf(pair.left()) ? !pair.left().equals(pair.right()) : !haveOneShape(pair)) {
                return false;
            }
            if (!isLeaf(pair.left()) && isNew(pair, compared)) {
                List<RowPredicate> left = partsOf(pair.left());
                List<RowPredicate> right = partsOf(pair.right());
                for (int i = 0; i < left.size(); i++) {
                    pending.push(new Pair(left.get(i), right.get(i)));
                }
            }
        }
        return true;
    }

    static int hash(RowPredicate tree) {
        int hash = 0;
        Deque<RowPredicate> pending = new ArrayDeque<>(List.of(tree));
        for (int seen = 0; !pending.isEmpty(); seen++) {
            RowPredicate node = pending.remove();
            hash = 31 * hash + (isLeaf(node) ? node : node.getClass().getSimpleName()).hashCode();
            partsOf(node).stream()
                    .limit(Math.max(0, HASHED_NODES - seen - pending.size()))
                    .forEach(pending::add);
        }
        return hash;
    }

    private static boolean haveOneShape(Pair pair) {
        return pair.left().getClass().equals(pair.right().getClass())
                && partsOf(pair.left()).size() == partsOf(pair.right()).size();
    }

    @SuppressWarnings("ReferenceEquality") // It asks whether these very parts have met before.
    private static boolean isNew(Pair pair, IdentityHashMap<RowPredicate, RowPredicate> compared) {
        return compared.put(pair.left(), pair.right()) != pair.right();
    }

    private static boolean isLeaf(RowPredicate node) {
        return !(node instanceof And || node instanceof Or || node instanceof Not);
    }

    private static List<RowPredicate> partsOf(RowPredicate node) {
        if (node instanceof Not not) {
            return List.of(not.term());
        }
        return node instanceof And and ? and.terms() : node instanceof Or or ? or.terms() : List.of();
    }
}

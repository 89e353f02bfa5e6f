package io.rowsieve.predicate;

import io.rowsieve.predicate.internal.value.TermList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;

/** Compares and hashes AND, OR and NOT. A record's own methods would visit a shared part once for each path to it. */
final class Trees {
    /** Enough to tell predicates apart. */
    private static final int HASHED_NODES = 10_000;

    private Trees() {}

    /** It does not recurse, since it takes predicates of any depth. */
    @SuppressWarnings("ReferenceEquality") // It asks whether these very parts have met before.
    static boolean equal(RowPredicate tree, RowPredicate other) {
        IdentityHashMap<RowPredicate, RowPredicate> compared = new IdentityHashMap<>();
        Deque<RowPredicate> lefts = new ArrayDeque<>(List.of(tree));
        Deque<RowPredicate> rights = new ArrayDeque<>(List.of(other));
        while (!lefts.isEmpty() && lefts.size() == rights.size()) {
            RowPredicate left = lefts.pop();
            RowPredicate right = rights.pop();
            if (isLeaf(left) ? !left.equals(right) : left.getClass() != right.getClass()) {
                return false;
            }
            if (!isLeaf(left) && compared.put(left, right) != right) {
                lefts.addAll(partsOf(left));
                rights.addAll(partsOf(right));
            }
        }
        return lefts.size() == rights.size();
    }

    static int hash(RowPredicate tree) {
        return hash(tree, HASHED_NODES);
    }

    private static int hash(RowPredicate node, int nodesLeft) {
        List<RowPredicate> parts = partsOf(node);
        int hash = (isLeaf(node) ? node : node.getClass().getName()).hashCode();
        for (int i = 0; i < Math.min(parts.size(), nodesLeft); i++) {
            hash = 31 * hash + hash(parts.get(i), nodesLeft / (parts.size() + 1));
        }
        return hash;
    }

    private static boolean isLeaf(RowPredicate node) {
        return !(node instanceof RowPredicate.Not) && TermList.termsOf(node) == null;
    }

    private static List<RowPredicate> partsOf(RowPredicate node) {
        TermList terms = TermList.termsOf(node);
        return node instanceof RowPredicate.Not not ? List.of(not.term()) : terms == null ? List.of() : terms;
    }
}

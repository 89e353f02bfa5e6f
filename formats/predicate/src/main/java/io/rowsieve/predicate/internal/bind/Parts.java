package io.rowsieve.predicate.internal.bind;

import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.Comparison;
import io.rowsieve.predicate.RowPredicate.In;
import io.rowsieve.predicate.RowPredicate.Operator;
import io.rowsieve.predicate.internal.value.PredicateLimits;
import io.rowsieve.predicate.internal.value.Prepared;
import io.rowsieve.predicate.internal.value.TermList;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies the terms of junctions, whatever the file. An OR takes in the ORs nested in it, and gathers each column's
 * equalities and short lists into one IN list. An AND does the same with their negations. For one binding.
 */
final class Parts {
    /** A shared part is copied into its first few junctions only, so that the work stays in step with the predicate. */
    private static final int MAX_COPIES = 4;

    /** A predicate that is no NOT. If it is a list that was gathered, the parts that it stands for come with it. */
    record Part(RowPredicate predicate, boolean negated, List<Part> gathered) {
        static Part of(RowPredicate predicate, boolean negated) {
            for (; predicate instanceof RowPredicate.Not not; negated = !negated) {
                predicate = not.term();
            }
            return new Part(predicate, negated, List.of());
        }

        /** Null unless this is a junction. */
        @Nullable
        TermList terms() {
            return TermList.termsOf(predicate);
        }

        /** Of a junction, by De Morgan's laws. */
        boolean isAnd() {
            return (predicate instanceof RowPredicate.And) != negated;
        }
    }

    private final IdentityHashMap<RowPredicate, Integer> copies = new IdentityHashMap<>(4);
    private long valuesGathered;

    /** A long junction keeps its parts, and so its lists are sorted and hashed once for all files. */
    Part[] of(Part whole) {
        TermList terms = whole.terms();
        if (terms == null) {
            return new Part[0];
        }
        Object purpose = List.of(whole.isAnd(), whole.negated());
        return terms.isLong() ? terms.prepared.get(purpose, Part[].class, () -> gather(whole)) : gather(whole);
    }

    private Part[] gather(Part whole) {
        Map<Object, List<Part>> groups = new LinkedHashMap<>();
        gather(whole, whole, new IdentityHashMap<>(4), groups);
        return groups.values().stream().map(Parts::asOne).toArray(Part[]::new);
    }

    private void gather(
            Part junction, Part whole, IdentityHashMap<RowPredicate, Boolean> met, Map<Object, List<Part>> groups) {
        for (RowPredicate term : Objects.requireNonNull(junction.terms())) {
            Part part = Part.of(term, junction.negated());
            // A part that the junction repeats counts once.
            if (Objects.equals(met.put(part.predicate(), part.negated()), part.negated())) {
                continue;
            }
            if (part.terms() != null && part.isAnd() == whole.isAnd() && mayCopy(part)) {
                gather(part, whole, met, groups);
            } else {
                groups.computeIfAbsent(groupOf(part, whole), key -> new ArrayList<>(1))
                        .add(part);
            }
        }
    }

    /** Returns a key that is equal for the parts of one list. A list has a limit, so a column may need several. */
    private Object groupOf(Part part, Part junction) {
        boolean listed = part.predicate() instanceof In in
                ? in.values().size() < Prepared.LONG_LIST && mayCopy(part)
                : isEquality(part);
        if (!listed || part.negated() != junction.isAnd()) {
            return new Object();
        }
        valuesGathered += valuesOf(part).size();
        return List.of(columnOf(part), valuesGathered / (PredicateLimits.MAX_VALUES - Prepared.LONG_LIST));
    }

    /** {@code <=>} is true in the same rows as {@code =}, unless it is negated or its value is null. */
    private static boolean isEquality(Part part) {
        return part.predicate() instanceof Comparison it
                && (it.operator() == Operator.EQUAL
                        || (it.operator() == Operator.NULL_SAFE_EQUAL
                                && !part.negated()
                                && it.value().value() != null));
    }

    private boolean mayCopy(Part part) {
        return copies.merge(part.predicate(), 1, Integer::sum) <= MAX_COPIES;
    }

    private static Part asOne(List<Part> group) {
        Part first = group.get(0);
        if (group.size() == 1) {
            return first;
        }
        List<Literal> values = new ArrayList<>();
        group.forEach(part -> values.addAll(valuesOf(part)));
        return new Part(columnOf(first).in(values), first.negated(), group);
    }

    private static ColumnRef columnOf(Part part) {
        return part.predicate() instanceof In in ? in.column() : ((Comparison) part.predicate()).column();
    }

    private static List<Literal> valuesOf(Part part) {
        return part.predicate() instanceof In in ? in.values() : List.of(((Comparison) part.predicate()).value());
    }
}

package io.rowsieve.predicate.internal.bind;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.internal.bind.Parts.Part;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.PredicateLimits;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** Turns a predicate into a {@link Bound} tree for one file. A part that occurs several times is bound once. */
public final class Binder {
    private final Leaves leaves;

    /** Whether the tree is to be true where the predicate is not. */
    private final boolean failing;

    private final Parts parts = new Parts();
    private final IdentityHashMap<RowPredicate, Bound> boundAsWritten = new IdentityHashMap<>(4);
    private final IdentityHashMap<RowPredicate, Bound> boundNegated = new IdentityHashMap<>(4);

    /** For pruning. {@code domains} is asked once for each column that is named. */
    public Binder(ColumnLookup columns, Function<Column, Domain> domains, Notes notes) {
        this(new Leaves(columns, domains, notes, /* evaluates= */ false), false);
    }

    /** Returns a binder for evaluating rows, with floats compared in one way. */
    public static Binder forRows(ColumnLookup columns, Function<Column, Domain> domains, NanOrder order) {
        Function<Column, Domain> exact = domains.andThen(domain -> domain.comparedBy(order));
        return new Binder(new Leaves(columns, exact, new Notes(), /* evaluates= */ true), false);
    }

    private Binder(Leaves leaves, boolean failing) {
        this.leaves = leaves;
        this.failing = failing;
    }

    /** Refuses an unknown or ambiguous column, or too deep a nest, with an {@link IllegalArgumentException}. */
    public Bound bind(RowPredicate predicate) {
        PredicateLimits.checkDepth(predicate);
        return bind(Part.of(predicate, false));
    }

    /** Of a predicate that was bound before: returns a tree that is true wherever it may be false or null. */
    public Bound bindFailure(RowPredicate predicate) {
        return new Binder(leaves, true).bind(Part.of(predicate, false));
    }

    /** Returns the columns that were named and that the file has, by slot. */
    public List<Bound.Subject> subjects() {
        return List.copyOf(leaves.subjects.values());
    }

    /** It does little but recurse, since each level of a predicate has its frame on the stack. */
    private Bound bind(Part part) {
        Bound known = known(part).get(part.predicate());
        if (known != null) {
            return known;
        }
        Part[] inner = parts.of(part);
        Bound[] bounds = new Bound[inner.length];
        for (int i = 0; i < inner.length; i++) {
            bounds[i] = bind(inner[i]);
        }
        return finish(part, bounds);
    }

    private Bound finish(Part part, Bound[] inner) {
        Bound bound = part.terms() == null ? leaf(part) : new Bound.Junction(part.isAnd() != failing, List.of(inner));
        if (bound instanceof Bound.Unclear
                && !failing
                && part.negated()
                && !part.gathered().isEmpty()) {
            // One unclear value voids a NOT IN, and leaves the other terms of an AND as they are.
            bound = new Bound.Junction(
                    true, part.gathered().stream().map(this::bind).toList());
        }
        known(part).put(part.predicate(), bound);
        return bound;
    }

    private Bound leaf(Part part) {
        return failing
                ? leaves.bindFailure(part.predicate(), part.negated())
                : leaves.bind(part.predicate(), part.negated());
    }

    private IdentityHashMap<RowPredicate, Bound> known(Part part) {
        return part.negated() ? boundNegated : boundAsWritten;
    }
}

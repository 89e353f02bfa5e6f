package io.rowsieve.spark.internal.skip;

import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.spark.internal.catalyst.Values;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The first sort keys of the best rows that have reached an {@code ORDER BY ... LIMIT} in one task. The node that sees
 * those rows and the scan below it hold one instance, and Spark sends both in one object graph, so each task gets a copy
 * that the two share. No task learns from another, so a retry gives as good rows as the first attempt did.
 */
public final class TopRows implements Serializable {
    /**
     * Which rows are wanted, by the first sort key.
     *
     * @param tiesCount whether there are more sort keys, by which a row that ties on the first may yet win
     * @param getsEveryRow whether nothing between the scan and the limit drops a row
     */
    public record Order(int limit, boolean descending, boolean nullsFirst, boolean tiesCount, boolean getsEveryRow)
            implements Serializable {
        /** Puts the better of two plain values first. */
        private Comparator<Optional<Object>> bestFirst(boolean emptyFirst) {
            Comparator<Object> ascending = Values::compare;
            Comparator<Object> values = descending ? ascending.reversed() : ascending;
            return Comparator.<Optional<Object>, Boolean>comparing(key -> key.isPresent() == emptyFirst)
                    .thenComparing((one, other) -> one.isEmpty() ? 0 : values.compare(one.get(), other.get()));
        }
    }

    private final Order order;

    /** The worst is at its head. Null outside a partition. */
    private transient @Nullable PriorityQueue<Optional<Object>> best;

    private transient long changes;

    public TopRows(Order order) {
        this.order = order;
    }

    public Order order() {
        return order;
    }

    /** Forgets the rows so far. Call it at both ends of a partition, since a task may read several. */
    public void clear() {
        best = null;
        changes++;
    }

    /** Takes the key of a row that has reached the limit, as the row holds it. */
    public void offer(@Nullable Object key) {
        add(Values.plain(key));
    }

    /**
     * Returns the worst that the best rows can be, given files that will each give all their rows. Rows that tie with
     * those must be kept, since they may be the very ones.
     */
    TopRows promisedBy(Collection<FileStatistics> files, String column) {
        TopRows promised =
                new TopRows(new Order(order.limit, order.descending, order.nullsFirst, /* tiesCount= */ true, true));
        Map<Optional<Object>, Long> rowsAtLeastAsGood = new TreeMap<>(order.bestFirst(/* emptyFirst= */ false));
        for (FileStatistics file : files) {
            Bounds bounds = file.of(column);
            Object worst = order.descending ? bounds.least() : bounds.greatest();
            // A null that comes last, or a NaN, can be worse than the bound.
            boolean isWorst = !(worst instanceof Double) && (order.nullsFirst || bounds.nulls() == Bounds.Nulls.NONE);
            if (order.getsEveryRow && worst != null && isWorst) {
                rowsAtLeastAsGood.merge(Optional.of(worst), file.rows(), Long::sum);
            }
        }
        rowsAtLeastAsGood.forEach((worst, rows) -> {
            for (long row = 0; row < rows && !promised.isFull(); row++) {
                promised.add(worst);
            }
        });
        return promised;
    }

    private void add(Optional<Object> value) {
        if (best == null) {
            best = new PriorityQueue<>(order.bestFirst(order.nullsFirst).reversed());
        }
        if (best.size() == order.limit) {
            if (best.comparator().compare(value, best.element()) <= 0) {
                return;
            }
            best.remove();
        }
        best.add(value);
        changes++;
    }

    /** A number that changes whenever {@link #mayEnter} may have. */
    public long version() {
        return changes;
    }

    /** Whether the task has as many rows as it needs, so that another must beat one of them. */
    public boolean isFull() {
        return best != null && best.size() == order.limit;
    }

    /** The test that a row must pass to be among the best. */
    public RowPredicate mayEnter(ColumnRef key, DataType type) {
        if (!isFull()) {
            return RowPredicate.alwaysTrue();
        }
        Literal worst = Values.literal(Objects.requireNonNull(best).element().orElse(null), type);
        RowPredicate better;
        if (worst.equals(Literal.NULL)) {
            better = order.nullsFirst ? RowPredicate.alwaysFalse() : key.isNotNull();
            return order.tiesCount ? better.or(key.isNull()) : better;
        } else if (order.tiesCount) {
            better = order.descending ? key.atLeast(worst) : key.atMost(worst);
        } else {
            better = order.descending ? key.greaterThan(worst) : key.lessThan(worst);
        }
        return order.nullsFirst ? better.or(key.isNull()) : better;
    }

    /** Orders files by the best value that their bounds allow. Those without the bound come last. */
    public Comparator<Bounds> mostPromisingFirst() {
        return Comparator.comparing(
                bounds -> Optional.ofNullable(order.descending ? bounds.greatest() : bounds.least()),
                order.bestFirst(/* emptyFirst= */ false));
    }

    /** Copies of a plan are alike, and Spark runs one for both, if their orders are. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TopRows that && order.equals(that.order);
    }

    @Override
    public int hashCode() {
        return order.hashCode();
    }

    @Override
    public String toString() {
        return (order.descending ? "greatest " : "least ") + order.limit;
    }
}

package io.rowsieve.spark.internal.filter;

import io.rowsieve.spark.internal.batch.JoinKey;
import io.rowsieve.spark.internal.catalyst.PlannerState;
import io.rowsieve.spark.internal.catalyst.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.jspecify.annotations.Nullable;

/**
 * The filter of a key of an exchange's rows, built when a probe first asks. Two are equal if their exchanges give the
 * same rows, so Spark still reuses a stage whose filters are the same. Safe for any number of threads.
 *
 * <p>Spark serializes a plan along with some tasks. They need nothing of this but its name.
 */
public final class ExchangeFilter implements FilterSource {
    /** The state of an exchange: its filters by their keys, so that each is built once however many scans it serves. */
    private record Filters(Map<JoinKey, ExchangeFilter> byKey) {}

    private record Identity(SparkPlan canonicalExchange, JoinKey key) {}

    private final String name;
    private final int hash;
    private final double expectedRows;
    private final FilterCap cap;
    private final transient SparkPlan holder;
    private final transient JoinKey key;

    private transient volatile Identity identity;
    private transient @Nullable RuntimeFilter filter;

    private ExchangeFilter(
            SparkPlan source, SparkPlan holder, List<Expression> parts, double expectedRows, FilterCap cap) {
        this.key = JoinKey.of(parts, source.output());
        boolean broadcast = Trees.isBroadcast(source instanceof RowsieveSourceExec marker ? marker.child() : source);
        this.name = (broadcast ? "broadcast " : "shuffle ")
                + parts.stream().map(Expression::toString).collect(Collectors.joining(", "));
        this.identity = new Identity(source.canonicalized(), key);
        this.hash = identity.hashCode();
        this.expectedRows = expectedRows;
        this.cap = cap;
        this.holder = holder;
    }

    /** Takes a finished stage, or a {@link RowsieveSourceExec}. */
    public static ExchangeFilter of(SparkPlan source, List<Expression> key, double expectedRows, FilterCap cap) {
        SparkPlan holder = Trees.exchangeOf(source);
        // A subquery is planned on a thread of its own, and may have the same stage.
        synchronized (ExchangeFilter.class) {
            Filters filters = PlannerState.of(holder, Filters.class).orElseGet(() -> new Filters(new HashMap<>()));
            PlannerState.put(holder, filters);
            return filters.byKey.computeIfAbsent(
                    JoinKey.of(key, source.output()),
                    absent -> new ExchangeFilter(source, holder, key, expectedRows, cap));
        }
    }

    @Override
    public String functionName() {
        return "join_filter";
    }

    @Override
    public synchronized RuntimeFilter build(SparkContext context) {
        if (filter == null) {
            SparkPlan exchange =
                    holder instanceof RowsieveSourceExec marker ? Trees.exchangeOf(marker.latestExchange()) : holder;
            filter = exchange instanceof ShuffleExchangeExec shuffle
                    ? ShuffleFilter.build(context, shuffle, key, expectedRows, cap)
                    : BroadcastFilter.build(context, (BroadcastExchangeExec) exchange, key, cap);
        }
        return filter;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (other instanceof ExchangeFilter that && hash == that.hash && Objects.equals(identity, that.identity)) {
            // A plan holds each source twice, as a node and in a filter. Comparing it again would double the work with
            // each join of a chain, so from now on it is one object.
            identity = that.identity;
            return true;
        }
        return false;
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return name;
    }
}

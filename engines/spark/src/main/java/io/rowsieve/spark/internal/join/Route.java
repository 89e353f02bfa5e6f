package io.rowsieve.spark.internal.join;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.DataSourceScanExec;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.adaptive.TableCacheQueryStageExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.HashedRelationBroadcastMode;

/**
 * A filter that would not change the answer: from an exchange on one side of a join to a scan on the other. An exchange
 * keeps its rows, so the filter is made of the very rows that the join gets, and nothing is computed twice.
 *
 * @param sourceKey the ordinals of the source's columns
 * @param scanKey the scan's columns, in the same order
 */
record Route(SparkPlan join, SparkPlan source, List<Integer> sourceKey, KeyTrace target, List<Attribute> scanKey) {
    /** A longer key would cost more to probe, and seldom drop more. */
    private static final int MAX_COLUMNS = 8;

    static List<Route> of(EquiJoin join) {
        List<Route> routes = new ArrayList<>();
        for (EquiJoin.Side side : join.sides()) {
            List<KeyTrace> scans = scansOf(side);
            for (KeyTrace source : scans.isEmpty() ? List.<KeyTrace>of() : KeyTrace.below(join.other(side))) {
                if (!source.inUnion() && keepsItsRows(source.node())) {
                    scans.forEach(scan -> between(join, source, scan).ifPresent(routes::add));
                }
            }
        }
        return routes;
    }

    /** The scans below a side that the other side's keys could thin. */
    static List<KeyTrace> scansOf(EquiJoin.Side side) {
        return side.needsMatch()
                ? KeyTrace.below(side).stream()
                        .filter(trace -> isColumnarScan(trace.node()))
                        .toList()
                : List.of();
    }

    private static boolean isColumnarScan(SparkPlan node) {
        return (node instanceof DataSourceScanExec
                        || node instanceof BatchScanExec
                        || node instanceof InMemoryTableScanExec
                        || node instanceof TableCacheQueryStageExec)
                && node.supportsColumnar();
    }

    private static boolean keepsItsRows(SparkPlan node) {
        SparkPlan exchange = Trees.exchangeOf(node);
        if (exchange instanceof BroadcastExchangeExec broadcast) {
            return broadcast.mode() instanceof HashedRelationBroadcastMode;
        }
        // A lost part of a shuffle is computed again, and must then have no key that the filter lacks.
        return exchange instanceof ShuffleExchangeExec
                && Trees.nodesWithin(exchange).stream().allMatch(Route::isRepeatable);
    }

    private static boolean isRepeatable(SparkPlan node) {
        return Trees.isDeterministic(node) && !(node instanceof LimitExec || node instanceof TakeOrderedAndProjectExec);
    }

    private static Optional<Route> between(EquiJoin join, KeyTrace source, KeyTrace scan) {
        List<Integer> sourceKey = new ArrayList<>();
        List<Attribute> scanKey = new ArrayList<>();
        source.key().forEach((place, column) -> {
            Attribute probed = scan.key().get(place);
            if (probed != null && scanKey.size() < MAX_COLUMNS) {
                sourceKey.add(source.ordinalOf(column));
                scanKey.add(probed);
            }
        });
        return scanKey.isEmpty()
                ? Optional.empty()
                : Optional.of(new Route(join.node(), source.node(), sourceKey, scan, scanKey));
    }

    SparkPlan scan() {
        return target.node();
    }

    boolean crossesExchange() {
        return !target.crossed().isEmpty();
    }
}

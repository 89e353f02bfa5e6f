package io.rowsieve.spark.internal.join.cost;

import io.rowsieve.spark.internal.batch.JoinKey;
import io.rowsieve.spark.internal.filter.FilterCap;
import io.rowsieve.spark.internal.join.cost.Estimates.Estimate;
import io.rowsieve.spark.internal.join.route.Refusal;
import io.rowsieve.spark.internal.join.route.Route;
import io.rowsieve.spark.internal.probe.RowsieveProbeExec;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.internal.SQLConf;

/** Guesses whether a filter would pay if it were the only one. */
public record Payoff(FilterCap cap, Estimates estimates) {
    /** How many rows a scan must read for each row of the source. A whole table usually has every key. */
    private static final int ROWS_FOR_A_FILTERED_KEY = 2;

    private static final int ROWS_FOR_ANOTHER_KEY = 8;

    /** A row of this size costs so much to shuffle that dropping a third of them pays. */
    private static final int WIDE_ROW_BYTES = 64;

    public boolean pays(Route route) {
        return doubt(new Choice(List.of(route), /* waitsOnly= */ false)).isEmpty();
    }

    /** Gives nothing if the filter is likely to pay. */
    Optional<Refusal> doubt(Choice choice) {
        if (choice.routes().stream().anyMatch(this::hasTooManyKeys)) {
            return Optional.of(Refusal.SOURCE_TOO_LARGE);
        }
        boolean isInVain = choice.routes().stream()
                .anyMatch(route -> (choice.waitsOnly() && !mayBeBroadcast(route))
                        || waitsForItsEqual(route)
                        || onlyRepeatsTheJoin(route));
        return isInVain ? Optional.of(Refusal.TOO_LITTLE_TO_GAIN) : Optional.empty();
    }

    private boolean hasTooManyKeys(Route route) {
        Estimate source = estimates.of(route.source());
        boolean isWide = route.crossesExchange() && route.scan().schema().defaultSize() >= WIDE_ROW_BYTES;
        int rowsForAKey = !source.filtered() ? ROWS_FOR_ANOTHER_KEY : isWide ? 1 : ROWS_FOR_A_FILTERED_KEY;
        return source.rows() > cap.keys() || source.rows() * rowsForAKey > estimates.rowsRead(route.scan());
    }

    /**
     * Grouping makes a source small, but takes no key away. If the two sides are alike until then, as when a query
     * compares one year's totals with another's, the wait is as long as the scan and the filter passes most of it.
     */
    private boolean waitsForItsEqual(Route route) {
        Estimate source = estimates.of(route.source());
        return route.crossesExchange()
                && source.ungrouped() > source.rows()
                && source.ungrouped() * ROWS_FOR_A_FILTERED_KEY
                        > estimates.of(route.side().plan()).ungrouped();
    }

    private boolean mayBeBroadcast(Route route) {
        SQLConf settings = route.scan().conf();
        Object limit = settings.getConf(SQLConf.ADAPTIVE_AUTO_BROADCASTJOIN_THRESHOLD())
                .getOrElse(() -> (Object) settings.autoBroadcastJoinThreshold());
        return route.side().passesRows()
                && estimates.rowsGiven(route.source()) * route.source().schema().defaultSize()
                        <= ((Number) limit).doubleValue();
    }

    /** A probe that goes row by row is no quicker than the join's own, so there must be work between for it to spare. */
    private static boolean onlyRepeatsTheJoin(Route route) {
        return (!route.scan().supportsColumnar()
                        || JoinKey.of(route.scanKey(), route.scan().output()).isComputed())
                && route.join().node() instanceof BroadcastHashJoinExec
                && route.target().passed().stream()
                        .allMatch(node -> node instanceof ProjectExec
                                || node instanceof FilterExec
                                || node instanceof UnionExec
                                || node instanceof RowsieveProbeExec
                                || node instanceof BroadcastHashJoinExec);
    }
}

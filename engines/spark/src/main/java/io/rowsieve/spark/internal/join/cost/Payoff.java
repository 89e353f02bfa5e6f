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

    public boolean pays(Route route) {
        return doubt(new Choice(List.of(route), /* waitsOnly= */ false)).isEmpty();
    }

    /** Gives nothing if the filter is likely to pay. */
    Optional<Refusal> doubt(Choice choice) {
        Route first = choice.routes().get(0);
        double keys = 0;
        double rowsNeeded = 0;
        for (Route route : choice.routes()) {
            Estimate source = estimates.of(route.source());
            keys = Math.max(keys, source.rows());
            rowsNeeded = Math.max(
                    rowsNeeded, source.rows() * (source.filtered() ? ROWS_FOR_A_FILTERED_KEY : ROWS_FOR_ANOTHER_KEY));
        }
        if (keys > cap.keys() || rowsNeeded > estimates.rowsRead(first.scan())) {
            return Optional.of(Refusal.SOURCE_TOO_LARGE);
        }
        boolean isInVain = choice.waitsOnly() ? !mayBeBroadcast(first, keys) : onlyRepeatsTheJoin(first);
        return isInVain ? Optional.of(Refusal.TOO_LITTLE_TO_GAIN) : Optional.empty();
    }

    private static boolean mayBeBroadcast(Route route, double rows) {
        SQLConf settings = route.scan().conf();
        Object limit = settings.getConf(SQLConf.ADAPTIVE_AUTO_BROADCASTJOIN_THRESHOLD())
                .getOrElse(() -> (Object) settings.autoBroadcastJoinThreshold());
        return route.side().passesRows()
                && rows * route.source().schema().defaultSize() <= ((Number) limit).doubleValue();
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

package io.rowsieve.spark.internal.report;

import io.rowsieve.spark.internal.release.Release;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import scala.Tuple3;

/** Keeps the reports of each session's latest queries that had joins, and gives them as a table. Safe for any number of threads. */
public final class RecentJoins extends SparkListener {
    private static final String FUNCTION = "rowsieve_joins";
    private static final int MAX_QUERIES = 20;

    /** Spark tells of a query's end a moment after its action returns, unless the driver is swamped with events. */
    private static final long MAX_WAIT_MILLIS = 10_000;

    private static final Set<SparkContext> LISTENED_TO =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    /** The rows of each query, the oldest first. */
    private static final Map<SparkSession, List<List<Row>>> OF_SESSION =
            Collections.synchronizedMap(new WeakHashMap<>());

    private RecentJoins() {}

    public static void install(SparkSessionExtensions extensions) {
        extensions.injectTableFunction(new Tuple3<>(
                new FunctionIdentifier(FUNCTION),
                new ExpressionInfo(RecentJoins.class.getName(), FUNCTION),
                arguments -> table(Release.toJava(arguments))));
    }

    public static void listenTo(SparkContext context) {
        if (LISTENED_TO.add(context)) {
            context.addSparkListener(new RecentJoins());
        }
    }

    @Override
    public void onOtherEvent(SparkListenerEvent event) {
        // A query that failed may have no plan, and asking for one would try to make it again.
        if (event instanceof SparkListenerSQLExecutionEnd end
                && end.qe() != null
                && end.executionFailure().isEmpty()) {
            List<Row> rows = JoinReport.of(end.qe().executedPlan()).stream()
                    .map(report -> report.toRow(end.executionId()))
                    .toList();
            if (!rows.isEmpty()) {
                OF_SESSION.merge(
                        end.qe().sparkSession(),
                        List.of(rows),
                        (old, now) ->
                                latest(Stream.concat(old.stream(), now.stream()).toList(), MAX_QUERIES));
            }
        }
    }

    private static LogicalPlan table(List<Expression> arguments) {
        int queries = queriesAskedFor(arguments);
        SparkSession session = SparkSession.active();
        try {
            session.sparkContext().listenerBus().waitUntilEmpty(MAX_WAIT_MILLIS);
        } catch (TimeoutException e) {
            throw new IllegalStateException(
                    FUNCTION + ": the driver is still working through its events; try again", e);
        }
        List<Row> rows = latest(OF_SESSION.getOrDefault(session, List.of()), queries).stream()
                .flatMap(List::stream)
                .toList();
        return session.createDataFrame(rows, JoinReport.SCHEMA).queryExecution().analyzed();
    }

    private static int queriesAskedFor(List<Expression> arguments) {
        if (arguments.isEmpty()) {
            return 1;
        }
        if (arguments.size() == 1
                && arguments.get(0) instanceof Literal literal
                && literal.value() instanceof Integer count
                && count >= 1
                && count <= MAX_QUERIES) {
            return count;
        }
        throw new IllegalArgumentException(FUNCTION + " takes nothing, or a number of queries from 1 to " + MAX_QUERIES
                + ", but got " + arguments);
    }

    private static <T> List<T> latest(List<T> all, int count) {
        return List.copyOf(all.subList(Math.max(0, all.size() - count), all.size()));
    }
}

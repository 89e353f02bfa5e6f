package io.rowsieve.spark.internal.filter;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;

/**
 * Frees a query's filters each time that it ends, fails or is cancelled: a DataFrame can be run again, and its tasks
 * then fetch or build them anew. Spark alone would wait for the driver's garbage collector. Safe for any number of
 * threads.
 */
final class QueryEnd extends SparkListener {
    private record Blocks(long broadcast, boolean onDriverToo) {}

    private static final Set<SparkContext> LISTENED_TO =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private static final Map<QueryExecution, List<Blocks>> HELD = Collections.synchronizedMap(new WeakHashMap<>());

    private QueryEnd() {}

    /** Call it on a thread of the query. A plan that is run as a bare RDD has no end, and is left to the collector. */
    static void freeThen(SparkContext context, long broadcast, boolean onDriverToo) {
        String id = context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
        QueryExecution query = id == null ? null : SQLExecution.getQueryExecution(Long.parseLong(id));
        if (query != null) {
            HELD.computeIfAbsent(query, first -> new CopyOnWriteArrayList<>()).add(new Blocks(broadcast, onDriverToo));
            if (LISTENED_TO.add(context)) {
                context.addSparkListener(new QueryEnd());
            }
        }
    }

    @Override
    public void onOtherEvent(SparkListenerEvent event) {
        if (event instanceof SparkListenerSQLExecutionEnd end) {
            for (Blocks blocks : HELD.getOrDefault(end.qe(), List.of())) {
                SparkEnv.get()
                        .blockManager()
                        .master()
                        .removeBroadcast(blocks.broadcast, blocks.onDriverToo, /* blocking= */ false);
            }
        }
    }
}

package io.rowsieve.spark.compare;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The joins of {@link SkippedScans} where nothing can be skipped. The peer is the extension with skipping off. */
final class ShuffledScans extends SortedTables {
    ShuffledScans() {
        super(1);
    }

    @Override
    void time(SparkSession session, boolean quick) throws Exception {
        Turns turns = new Turns(session, Sessions.SKIPPING, quick ? 2 : 4, quick ? 4 : 10, rows);
        TaskCpu cpu = TaskCpu.of(session);
        String range = view(session, "parquet", "range");
        String scattered = view(session, "parquet", "scattered");
        for (String format : List.of("parquet", "orc")) {
            String events = view(session, format, "shuffled-" + format);
            Map<String, String> queries = new TreeMap<>(Map.of(
                    "range", join(events, range, "id"),
                    "scattered", join(events, scattered, "id"),
                    "text", join(events, range, "name")));
            for (Map.Entry<String, String> query : queries.entrySet()) {
                turns.take(
                        "table=" + format + ",query=" + query.getKey(),
                        "",
                        ours -> cpu.time(() -> session.sql(query.getValue()), ran -> checkPlan(ran, ours)));
            }
        }
    }

    private static void checkPlan(Dataset<Row> query, boolean skips) {
        if (Plans.joinProbes(query).isEmpty() || Plans.skipping(query).isEmpty() == skips) {
            throw new IllegalStateException("this is not the expected plan: " + query.queryExecution());
        }
    }
}

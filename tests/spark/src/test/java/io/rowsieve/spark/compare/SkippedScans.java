package io.rowsieve.spark.compare;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.execution.SparkPlan;

/** The task CPU of joins and of a top-N on sorted tables. Delta's jobs on its log count too. */
class SkippedScans extends SortedTables {
    private static final int WARMING_RUNS = 10;

    /** Ten times the rows and the files. */
    static final class Large extends SkippedScans {
        Large() {
            super(10);
        }
    }

    SkippedScans() {
        this(1);
    }

    private SkippedScans(int scale) {
        super(scale);
    }

    @Override
    void time(SparkSession session, boolean quick) throws Exception {
        Turns turns = new Turns(session, isLarge() ? 0 : quick ? 2 : 4, isLarge() ? 2 : quick ? 3 : 6, rows);
        TaskCpu cpu = TaskCpu.of(session);
        String range = view(session, "parquet", "range");
        String scattered = view(session, "parquet", "scattered");
        Map<String, String> queries = new LinkedHashMap<>();
        for (String format : isLarge() ? List.of("parquet") : List.of("parquet", "orc")) {
            String events = view(session, format, format);
            queries.put(format + ",query=range", join(events, range, "id"));
            queries.put(format + ",query=scattered", join(events, scattered, "id"));
            queries.put(format + ",query=text", join(events, range, "name"));
            queries.put(format + ",query=top", top(events));
        }
        queries.put("parquet,query=narrow-range", narrowJoin("parquet_table", range, "id"));
        queries.put("parquet,query=narrow-scattered", narrowJoin("parquet_table", scattered, "id"));
        queries.put("iceberg,query=range", join("ice.events", range, "id"));
        queries.put("iceberg,query=range-across-files", join("ice.events", view(session, "parquet", "across"), "id"));
        queries.put("iceberg,query=top", top("ice.events"));
        for (String partitions : List.of("", "-1")) {
            queries.put("delta" + partitions + ",query=range", join(delta(tables), range, "id"));
            queries.put("delta" + partitions + ",query=top", top(delta(tables)));
        }
        for (Map.Entry<String, String> query : queries.entrySet()) {
            if (query.getKey().equals("delta-1,query=range")) {
                session.conf().set(DELTA_PARTITIONS, 1);
                DeltaLog.clearCache();
            }
            // A query that reads little takes many runs to be compiled. One that reads all is within its first.
            for (int run = 0; run < WARMING_RUNS && !query.getKey().startsWith("delta,"); run++) {
                turns.trial(() -> session.sql(query.getValue()));
            }
            turns.take(
                    "table=" + query.getKey(),
                    "",
                    ours -> cpu.time(() -> session.sql(query.getValue()), ran -> checkPlan(ran, ours)));
        }
    }

    private static String top(String events) {
        return "SELECT * FROM " + events + " ORDER BY id DESC LIMIT 10";
    }

    /** An earlier commit's jar has no such metric, and skips nothing. */
    private static void checkPlan(Dataset<Row> query, boolean ours) {
        List<SparkPlan> skipping = Plans.skipping(query);
        boolean knowsSkipping = query.sparkSession().conf().isModifiable(Sessions.SKIPPING);
        if ((Plans.metric(skipping, "numSkippedRows") > 0) != (ours && knowsSkipping)) {
            throw new IllegalStateException("this is not the expected plan: " + query.queryExecution());
        }
    }
}

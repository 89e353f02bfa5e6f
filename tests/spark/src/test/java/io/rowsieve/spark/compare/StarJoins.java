package io.rowsieve.spark.compare;

import io.rowsieve.spark.Plans;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The task CPU of joins of a large table with one dimension, the building of filters included. */
final class StarJoins extends Workload {
    private static final long FACTS = 10_000_000;

    /** Spark broadcasts the first dimension, and shuffles the second, which is over 10 MB. */
    private static final long DENSE_KEYS = 200_000;

    private static final long SPARSE_KEYS = 2_000_000;

    StarJoins() {
        super("star-tables");
    }

    /** Each fact has a row in both dimensions. A predicate on {@code percentile} chooses how many of them join. */
    @Override
    void write(SparkSession session, Path folder) {
        String percentile = "INT(pmod(xxhash64(id, 1), 100)) AS percentile";
        writeRange(session, folder.resolve("dense"), DENSE_KEYS, "INT(id) AS k", percentile);
        writeRange(session, folder.resolve("sparse"), SPARSE_KEYS, "xxhash64(id) AS k", percentile);
        writeRange(
                session,
                folder.resolve("facts"),
                FACTS,
                "INT(pmod(xxhash64(id, 2), " + DENSE_KEYS + ")) AS dense",
                "xxhash64(pmod(xxhash64(id, 3), " + SPARSE_KEYS + ")) AS sparse",
                "pmod(xxhash64(id, 4), 1000000) AS x");
    }

    @Override
    void time(SparkSession session, boolean quick) throws Exception {
        Turns turns = new Turns(session, quick ? 2 : 4, quick ? 3 : 10, FACTS);
        TaskCpu cpu = TaskCpu.of(session);
        for (String table : List.of("facts", "dense", "sparse")) {
            session.read().parquet(tables.resolve(table).toString()).createOrReplaceTempView(table);
        }
        for (int joining : List.of(2, 98)) {
            for (String keys : List.of("dense", "sparse")) {
                String sql = "SELECT count(*), sum(x) FROM facts f JOIN %1$s d ON f.%1$s = d.k WHERE percentile < %2$d"
                        .formatted(keys, joining);
                boolean broadcast = keys.equals("dense");
                Dataset<Row> trial = turns.trial(() -> session.sql(sql));
                String plan = trial.queryExecution().sparkPlan().toString();
                if (!plan.contains(broadcast ? "BroadcastHashJoin" : "SortMergeJoin")
                        || Plans.joinProbes(trial).isEmpty()) {
                    throw new IllegalStateException("this is not the expected plan: " + trial.queryExecution());
                }
                String params = "dimension=" + (broadcast ? "broadcast" : "shuffled") + ",joining=" + joining + "%";
                turns.take(params, "", ours -> cpu.time(() -> session.sql(sql), ran -> {}));
            }
        }
    }
}

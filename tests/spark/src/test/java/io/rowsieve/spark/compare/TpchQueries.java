package io.rowsieve.spark.compare;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.join.Tpch;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The task CPU of the queries derived from TPC-H, at scale factor 1, the building of filters included. */
final class TpchQueries extends Workload {
    private static final long LINE_ITEMS = 6_001_215;

    TpchQueries() {
        super("tpch-tables");
    }

    @Override
    void write(SparkSession session, Path folder) {
        Tpch.write(session, 1, "parquet", folder);
    }

    @Override
    void time(SparkSession session, boolean quick) throws Exception {
        Turns turns = new Turns(session, quick ? 1 : 2, quick ? 2 : 6, LINE_ITEMS);
        TaskCpu cpu = TaskCpu.of(session);
        Tpch.createViews(session, "parquet", tables);
        for (int i = 1; i <= Tpch.QUERIES; i++) {
            int number = i;
            Supplier<Dataset<Row>> query = () -> Tpch.query(session, number);
            // A line with no filter has the same plan on both sides, and so shows the noise.
            String note = Plans.joinProbes(turns.trial(query)).isEmpty() ? "no filter" : "";
            turns.take("query=" + number, note, ours -> cpu.time(query, ran -> {}));
        }
    }
}

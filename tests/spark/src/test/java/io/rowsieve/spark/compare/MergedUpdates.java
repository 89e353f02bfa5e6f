package io.rowsieve.spark.compare;

import static org.apache.spark.sql.functions.lit;

import io.rowsieve.spark.compare.Turns.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;

/** The task CPU of a MERGE of 2,000 rows into the newest keys of a Delta table, with all of Delta's jobs. */
class MergedUpdates extends SortedTables {
    private static final int UPDATES = 2_000;

    /** Ten times the rows and the files. */
    static final class Large extends MergedUpdates {
        Large() {
            super(10);
        }
    }

    MergedUpdates() {
        this(1);
    }

    private MergedUpdates(int scale) {
        super(scale);
    }

    @Override
    void time(SparkSession session, boolean quick) throws Exception {
        Turns turns = new Turns(session, quick ? 1 : 4, quick ? 2 : 6, rows);
        TaskCpu cpu = TaskCpu.of(session);
        columnsOf(session.range(rows - UPDATES, rows).toDF())
                .withColumn("amount", lit(-1L))
                .createOrReplaceTempView("updates");
        for (String partitions : List.of("", "-1")) {
            if (!partitions.isEmpty()) {
                session.conf().set(DELTA_PARTITIONS, 1);
            }
            String update = "WHEN MATCHED THEN UPDATE SET *";
            String table = "table=delta" + partitions;
            turns.take(table + ",clauses=update", "", ours -> merge(session, cpu, update));
            turns.take(
                    table + ",clauses=upsert",
                    "",
                    ours -> merge(session, cpu, update + " WHEN NOT MATCHED THEN INSERT *"));
        }
    }

    /** Each run changes a copy, which a query has loaded already. The answer is the rows that it counts, and has written. */
    private Run merge(SparkSession session, TaskCpu cpu, String clauses) throws Exception {
        Path copy = Files.createTempDirectory(tables.getParent(), "merged");
        try (Stream<Path> files = Files.walk(tables.resolve("delta"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path link = copy.resolve(tables.relativize(file));
                Files.createDirectories(link.getParent());
                Files.createLink(link, file);
            }
            String newest = "SELECT sum(amount) FROM " + delta(copy) + " WHERE id >= " + (rows - 2 * UPDATES);
            session.sql(newest).collectAsList();
            Run run = cpu.time(
                    () -> session.sql("MERGE INTO " + delta(copy) + " t USING updates s ON t.id = s.id " + clauses),
                    ran -> {});
            return new Run(
                    run.nanos(), List.of(run.answer(), session.sql(newest).collectAsList()));
        } finally {
            DeltaLog.clearCache();
            FileUtils.deleteDirectory(copy.toFile());
        }
    }
}

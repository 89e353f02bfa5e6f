package io.rowsieve.spark.compare;

import io.delta.sql.DeltaSparkSessionExtension;
import java.nio.file.Path;
import org.apache.iceberg.spark.SparkCatalog;
import org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** One table of events in each format, in the order of its key, and small tables of keys to join it with. */
abstract class SortedTables extends Workload {
    static final String DELTA_PARTITIONS = "spark.databricks.delta.snapshotPartitions";

    private static final int FILES = 16;

    final long rows;
    private final int files;

    SortedTables(int scale) {
        super("sorted-tables-" + scale);
        rows = 8_000_000L * scale;
        files = FILES * scale;
    }

    /** A large table is not kept in ORC, nor shuffled. */
    final boolean isLarge() {
        return files > FILES;
    }

    @Override
    SparkSession.Builder builder() {
        return super.builder()
                .withExtensions(new DeltaSparkSessionExtension())
                .withExtensions(new IcebergSparkSessionExtensions())
                .config("spark.sql.shuffle.partitions", 200)
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .config("spark.sql.catalog.ice", SparkCatalog.class.getName())
                .config("spark.sql.catalog.ice.type", "hadoop")
                // Iceberg records absolute paths, so its table cannot be moved into place with the others.
                .config("spark.sql.catalog.ice.warehouse", tables + "-iceberg");
    }

    @Override
    final void write(SparkSession session, Path folder) {
        events(session, "id").write().parquet(folder.resolve("parquet").toString());
        if (!isLarge()) {
            events(session, "id").write().orc(folder.resolve("orc").toString());
            // A multiplier that shares no factor with the number of rows gives each key once.
            Dataset<Row> shuffled = events(session, "id * 2654435761 % " + rows);
            shuffled.write().parquet(folder.resolve("shuffled-parquet").toString());
            shuffled.write().orc(folder.resolve("shuffled-orc").toString());
        }

        events(session, "id").createOrReplaceTempView("events");
        session.sql("CREATE OR REPLACE TABLE ice.events USING iceberg AS SELECT * FROM events");
        session.sql("CREATE TABLE " + delta(folder)
                + " USING delta TBLPROPERTIES (delta.enableDeletionVectors = true) AS SELECT * FROM events");
        session.sql("DELETE FROM " + delta(folder) + " WHERE pmod(xxhash64(id, 2), 100) = 0");

        String key = "id + " + rows * 40 / 100;
        writeRange(session, folder.resolve("range"), rows / 100, key + " AS id", name(key) + " AS name");
        // One such range in six lies across the end of a file.
        writeRange(session, folder.resolve("across"), rows / 100, "id + " + rows * 37 / 100 + " AS id");
        writeRange(session, folder.resolve("scattered"), 20, "id * " + rows / 20 + " + 123457 + id * 997 AS id");
    }

    private Dataset<Row> events(SparkSession session, String key) {
        return columnsOf(session.range(0, rows, 1, files).selectExpr(key + " AS id"));
    }

    static Dataset<Row> columnsOf(Dataset<Row> ids) {
        return ids.selectExpr(
                "id",
                name("id") + " AS name",
                "pmod(xxhash64(id), 1000000) AS amount",
                "INT(pmod(xxhash64(id, 1), 100)) AS kind",
                "concat('note ', pmod(xxhash64(id, 3), 1000)) AS note",
                "pmod(xxhash64(id, 4), 100000) / 100D AS price",
                "date_add(DATE'2020-01-01', INT(pmod(xxhash64(id, 5), 2000))) AS day",
                "hex(xxhash64(id, 6)) AS token");
    }

    private static String name(String key) {
        return "concat('event-', lpad(" + key + ", 10, '0'))";
    }

    static String delta(Path folder) {
        return "delta.`" + folder.resolve("delta") + "`";
    }

    /** A view spares each query the job that reads the schema. */
    String view(SparkSession session, String format, String table) {
        String view = table.replace('-', '_') + "_table";
        session.read().format(format).load(tables.resolve(table).toString()).createOrReplaceTempView(view);
        return view;
    }

    /** Reads every column but the other key. */
    static String join(String events, String keys, String key) {
        return "SELECT kind, count(*), sum(amount), max(length(note)), max(price), max(day), bit_xor(hash(token)) FROM "
                + events + " JOIN " + keys + " USING (" + key + ") GROUP BY kind";
    }

    /** Reads four columns that are quick to decode, so that what any query costs weighs more. */
    static String narrowJoin(String events, String keys, String key) {
        return "SELECT kind, count(*), sum(amount), max(length(note)) FROM " + events + " JOIN " + keys + " USING ("
                + key + ") GROUP BY kind";
    }
}

package io.rowsieve.spark.join;

import static java.util.stream.Collectors.joining;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Tables derived from TPC-DS, by Trino's generator. */
public final class Tpcds {
    private static final List<Table> TABLES = Table.getBaseTables().stream()
            .filter(table -> table != Table.DBGEN_VERSION)
            .toList();

    private Tpcds() {}

    /** The inventory is partitioned by its date, as users have their facts, so that partitions are pruned too. */
    public static void write(SparkSession session, double scale, Path directory) {
        for (Table table : TABLES) {
            Dataset<String> lines = session.range(0, 1, 1, 1)
                    .flatMap((FlatMapFunction<Long, String>) one -> lines(table, scale), Encoders.STRING());
            DataFrameWriter<Row> writer = session.read()
                    .schema(schemaOf(table))
                    .option("sep", "|")
                    .option("mode", "FAILFAST")
                    .csv(lines)
                    .write();
            (table == Table.INVENTORY ? writer.partitionBy("inv_date_sk") : writer)
                    .parquet(directory.resolve(table.getName()).toString());
        }
    }

    public static void createViews(SparkSession session, Path directory) {
        for (Table table : TABLES) {
            session.read()
                    .schema(schemaOf(table))
                    .parquet(directory.resolve(table.getName()).toString())
                    // Spark's text of query 30 has an older name for this column.
                    .withColumnRenamed("c_last_review_date_sk", "c_last_review_date")
                    .createOrReplaceTempView(table.getName());
        }
    }

    /** Reads the queries that the profile {@code tpcds} unpacks from the jar of Spark's tests, by their numbers. */
    public static Map<String, String> queries(Path folder) throws IOException {
        Map<String, String> queries = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                queries.put(file.getFileName().toString().replaceAll("^q|\\.sql$", ""), Files.readString(file));
            }
        }
        return queries;
    }

    private static Iterator<String> lines(Table table, double scale) {
        Session generator = Session.getDefaultSession().withScale(scale).withTable(table);
        return StreamSupport.stream(Results.constructResults(table, generator).spliterator(), false)
                .filter(rowAndChildren -> !rowAndChildren.isEmpty())
                .map(rowAndChildren -> rowAndChildren.get(0).stream()
                        .map(value -> Objects.toString(value, ""))
                        .collect(joining("|")))
                .iterator();
    }

    private static String schemaOf(Table table) {
        return Stream.of(table.getColumns())
                .map(column -> column.getName() + " " + typeOf(column.getType()))
                .collect(joining(", "));
    }

    private static String typeOf(ColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER, INTEGER -> "INT";
            case DATE -> "DATE";
            case DECIMAL ->
                "DECIMAL(" + type.getPrecision().get() + ", " + type.getScale().get() + ")";
            case VARCHAR, CHAR, TIME -> "STRING";
        };
    }
}

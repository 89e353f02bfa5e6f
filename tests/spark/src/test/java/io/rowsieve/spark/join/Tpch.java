package io.rowsieve.spark.join;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.columnar.DOUBLE;

/** Tables and queries derived from TPC-H. Both come from Trino's generator, whose jar has the queries' text. */
public final class Tpch {
    public static final int QUERIES = 22;

    private Tpch() {}

    /** Writes each table as one file. */
    public static void write(SparkSession session, double scale, String format, Path directory) {
        for (TpchTable<?> table : TpchTable.getTables()) {
            String name = table.getTableName();
            Dataset<String> lines = session.range(0, 1, 1, 1)
                    .flatMap((FlatMapFunction<Long, String>) one -> lines(name, scale), Encoders.STRING());
            session.read()
                    .schema(schemaOf(table))
                    .option("sep", "|")
                    .option("mode", "FAILFAST")
                    .csv(lines)
                    .write()
                    .format(format)
                    .save(directory.resolve(name).toString());
        }
    }

    public static void createViews(SparkSession session, String format, Path directory) {
        for (TpchTable<?> table : TpchTable.getTables()) {
            // A schema spares Parquet a job, and Delta takes none.
            (format.equals("delta") ? session.read() : session.read().schema(schemaOf(table)))
                    .format(format)
                    .load(directory.resolve(table.getTableName()).toString())
                    .createOrReplaceTempView(table.getTableName());
        }
    }

    /** Returns a query by its number, from 1, after running whatever statement it needs first. */
    public static Dataset<Row> query(SparkSession session, int number) {
        // Spark has no literal of the form decimal '0.06'.
        String text = text("q" + number + ".sql").replaceAll("--.*", "").replaceAll("decimal '([0-9.]+)'", "$1");
        List<String> statements = List.of(text.strip().split(";"));
        statements.subList(0, statements.size() - 1).forEach(view -> session.sql(view.replace("VIEW", "TEMP VIEW")));
        return session.sql(statements.get(statements.size() - 1));
    }

    private static String text(String file) {
        try (InputStream text = TpchTable.class.getResourceAsStream("queries/" + file)) {
            return new String(text.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Iterator<String> lines(String table, double scale) {
        return StreamSupport.stream(
                        TpchTable.getTable(table).createGenerator(scale, 1, 1).spliterator(), false)
                .map(TpchEntity::toLine)
                .map(line -> line.substring(0, line.lastIndexOf('|')))
                .iterator();
    }

    private static String schemaOf(TpchTable<?> table) {
        return table.getColumns().stream()
                .map(column -> column.getColumnName() + " " + typeOf(column))
                .collect(joining(", "));
    }

    private static String typeOf(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INT";
            case DATE -> "DATE";
            case DOUBLE -> "DECIMAL(12, 2)";
            case VARCHAR -> "STRING";
        };
    }
}

package io.rowsieve.spark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.ShutdownHookManager;

/**
 * One table, stored in three ways and written on first use. Each row has a unique {@code id} and a number {@code n}
 * that repeats. Every key column is a function of {@code n}, with nulls of its own.
 */
public enum Table {
    PARQUET("parquet", false),
    PARQUET_DICTIONARY("parquet", true),
    ORC("orc", true);

    public static final int ROWS = 12_000;
    static final int DISTINCT = 1_000;

    /** Key columns as "name = expression". */
    private static final List<String> KEYS = List.of(
            "k_byte = CAST(n % 251 - 125 AS TINYINT)",
            "k_short = CAST(n * 61 - 30000 AS SMALLINT)",
            "k_int = CAST(n * 4000037 - 2000000000 AS INT)",
            "k_long = (n - 500) * 9000000000000007",
            "k_date = DATE'1700-01-01' + CAST(n * 211 AS INT)",
            "k_timestamp = TIMESTAMP_MICROS((n - 100) * 3000000000007)",
            "k_timestamp_ntz = CAST(TIMESTAMP_MICROS(n * 3000000000007) AS TIMESTAMP_NTZ)",
            "k_decimal9 = CAST((n - 500) * 10.25 AS DECIMAL(9, 2))",
            "k_decimal18 = CAST((n - 500) * 1000000007.5 AS DECIMAL(18, 3))",
            "k_decimal38 = CAST((n - 500) * 12345678901234567890.5 AS DECIMAL(38, 4))",
            "k_string = IF(n = 0, '', CONCAT(n, REPEAT('é', CAST(n % 23 AS INT))))",
            "k_binary = UNHEX(MD5(STRING(n)))");

    private static final List<String> PAYLOADS = List.of(
            "p_boolean = id % 3 = 0",
            "p_float = FLOAT(id / 3)",
            "p_double = DOUBLE(id / 7)",
            "p_interval = MAKE_DT_INTERVAL(0, 0, INT(id))",
            "p_array = ARRAY(id, NULL, n)",
            "p_map = MAP(STRING(id), ARRAY(n))",
            "p_struct = NAMED_STRUCT('a', id, 'b', IF(id % 5 = 0, NULL, NAMED_STRUCT('c', STRING(id), 'd', ARRAY(n))))",
            "p_structs = ARRAY(NAMED_STRUCT('a', id), NULL)");

    /** The schema is kept because inferring it takes a job. */
    private record Written(Path directory, StructType schema) {}

    private static final Map<Table, Written> WRITTEN = new ConcurrentHashMap<>();

    private final String format;
    private final boolean dictionary;

    Table(String format, boolean dictionary) {
        this.format = format;
        this.dictionary = dictionary;
    }

    public static List<String> keyNames() {
        return KEYS.stream().map(key -> key.split(" = ", 2)[0]).toList();
    }

    /** Joins a table of these columns with a hundred of its rows, so that each key gets a runtime filter. */
    public static String joinOnEveryKey(String table) {
        String on = keyNames().stream().map(key -> "f." + key + " = d." + key).collect(joining(" AND "));
        return "SELECT f.* FROM %1$s f JOIN (SELECT * FROM %1$s WHERE id < 1000 AND n %% 10 = 0) d ON %2$s"
                .formatted(table, on);
    }

    public Dataset<Row> read(SparkSession session) {
        Written written = WRITTEN.computeIfAbsent(this, table -> write(session));
        return session.read().format(format).schema(written.schema).load(written.directory.toString());
    }

    private Written write(SparkSession session) {
        List<String> definitions = new ArrayList<>(KEYS);
        definitions.addAll(PAYLOADS);
        if (format.equals("parquet") && !Sessions.isSpark3()) {
            definitions.add("p_variant = PARSE_JSON(CONCAT('{\"id\":', id, '}'))");
        }
        List<String> columns = new ArrayList<>(List.of("id", "n"));
        for (String definition : definitions) {
            String[] parts = definition.split(" = ", 2);
            // Nulls stay out of the second half, so that batches come both with and without them.
            columns.add("IF(id < %s AND id %% 41 = %s, NULL, %s) AS %s"
                    .formatted(ROWS / 2, columns.size(), parts[1], parts[0]));
        }
        Dataset<Row> rows = session.range(0, ROWS, 1, 2)
                .selectExpr("id", "id % " + DISTINCT + " AS n")
                .selectExpr(columns.toArray(String[]::new));
        Path target = temporaryDirectory().resolve("table");
        rows.write()
                .format(format)
                .option("parquet.enable.dictionary", dictionary)
                .save(target.toString());
        return new Written(target, rows.schema().asNullable());
    }

    /** Returns a new directory, which Spark deletes when the JVM ends. */
    public static Path temporaryDirectory() {
        try {
            Path directory = Files.createTempDirectory("rowsieve-spark");
            ShutdownHookManager.registerShutdownDeleteDir(directory.toFile());
            return directory;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.rowsieve.spark.skip;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.tests.support.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Files of other writers, many with faulty indexes. Each column's least and greatest rows are asked for, and joined. */
@EnabledIfSystemProperty(named = "thorough", matches = ".*", disabledReason = "it takes a minute: add -Dthorough")
class CorpusTest {
    private static final int COLUMNS_OF_A_FILE = Integer.getInteger("rowsieve.corpusColumns", 2);

    private final Lake lake = Lake.plain();

    @Test
    void noRowOfAnyFileIsLost() throws IOException {
        // Spark's own filters believe every writer, and lose rows by some.
        lake.set("spark.sql.parquet.filterPushdown", false);
        lake.set("spark.sql.orc.filterPushdown", false);
        lake.set("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED");
        lake.set("spark.sql.parquet.int96RebaseModeInRead", "CORRECTED");
        lake.set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
        int checked = 0;
        long skipped = 0;
        for (Path file : files()) {
            for (String key : keysOf(file)) {
                checked++;
                for (String order : List.of(" ASC NULLS LAST", " DESC")) {
                    String top = "SELECT k FROM (SELECT " + key + " AS k FROM t) ORDER BY k" + order + " LIMIT 2";
                    skipped += lake.assertSame(top).rows();
                    lake.keys("keys", top);
                    skipped += lake.assertSame(
                                    "SELECT /*+ broadcast(keys) */ keys.k FROM t JOIN keys ON keys.k = " + key)
                            .rows();
                }
            }
        }
        assertTrue(checked > 50 && skipped > 0, checked + " columns, " + skipped + " rows skipped");
    }

    private static List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(Corpus.path("writers").getParent())) {
            return all.filter(file -> file.toString().matches(".*\\.(parquet|orc)"))
                    .sorted()
                    .toList();
        }
    }

    /** Views the file as {@code t}. Gives no key if Spark cannot read it. */
    private List<String> keysOf(Path file) {
        lake.set(Lake.ENABLED, false);
        try {
            Dataset<Row> table = lake.spark
                    .read()
                    .format(file.toString().endsWith(".orc") ? "orc" : "parquet")
                    .load(file.toString());
            table.createOrReplaceTempView("t");
            List<String> keys = Arrays.stream(table.schema().fields())
                    .filter(field -> !field.dataType().typeName().matches("struct|array|map|variant"))
                    .map(field -> "t.`" + field.name() + "`")
                    .collect(Collectors.toList());
            Collections.shuffle(keys, new Random(file.getFileName().toString().hashCode()));
            List<String> some = keys.subList(0, Math.min(keys.size(), COLUMNS_OF_A_FILE));
            lake.spark.sql("SELECT " + String.join(", ", some) + " FROM t").collectAsList();
            return some;
        } catch (Exception unreadable) {
            return List.of();
        }
    }
}

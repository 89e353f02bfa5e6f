package io.rowsieve.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.OffHeap;
import io.rowsieve.spark.internal.release.Release;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds and applies filters, with {@code df.stat.bloomFilter} and spark-sketch as the judges. */
@Tag("every-jvm")
class DataFramesTest {
    private static final BloomSpec SPEC = Sessions.sparksOwnSpec(1_000, 0.03);

    private final SparkSession session = Sessions.extended();
    private final Dataset<Row> table = Table.PARQUET.read(session);

    @ParameterizedTest
    @CsvSource({
        "PARQUET, k_byte, false",
        "ORC, k_short, false",
        "PARQUET, k_int, true",
        "PARQUET_DICTIONARY, k_long, false",
        "PARQUET_DICTIONARY, k_string, true",
        "PARQUET, xxhash64(k_date), false"
    })
    void buildsTheBytesThatSparkBuilds(Table stored, String key, boolean offHeap) throws IOException {
        session.conf().set("spark.sql.columnVector.offheap.enabled", offHeap);
        assertBuildsAsSpark(stored.read(session), key);
    }

    @ParameterizedTest
    @ValueSource(strings = {"CHAR(6)", "VARCHAR(6)"})
    void takesTextOfALimitedLength(String type) throws IOException {
        assumeFalse(Sessions.isSpark3(), "Spark 3.5 keeps no length in a type");
        session.conf().set("spark.sql.preserveCharVarcharTypeInfo", true);
        SparkSession.setActiveSession(session); // Spark's encoders read the setting from there.
        Dataset<Row> computed = session.range(300).selectExpr("CAST(IF(id = 7, NULL, id) AS " + type + ") AS k");
        String name = "keys_" + type.length();
        computed.write().option("path", Table.temporaryDirectory().toString()).saveAsTable(name);
        Dataset<Row> stored = session.table(name);

        for (Dataset<Row> rows : List.of(computed, stored, stored.where("k > ''"), stored.distinct())) {
            assertEquals(type, rows.schema().fields()[0].dataType().sql());
            BloomFilter filter = DataFrames.buildFilter(rows, col("k"), SPEC);
            var judge = org.apache.spark.util.sketch.BloomFilter.create(1_000, 0.03);
            rows.na().drop().collectAsList().forEach(row -> judge.putString(row.getString(0)));
            assertEquals(
                    judge,
                    org.apache.spark.util.sketch.BloomFilter.readFrom(new ByteArrayInputStream(filter.toByteArray())));
            assertEquals(
                    299, DataFrames.whereMightContain(rows, col("k"), filter).count());
        }
    }

    @Test
    void mergesManyPartitionsSomeOfThemEmpty() throws IOException {
        assertBuildsAsSpark(
                session.range(0, 2_000, 1, 20).where("id % 500 < 250").toDF(), "id");
    }

    @Test
    void buildsAfterAShuffleAndFromACache() throws IOException {
        assertBuildsAsSpark(table.groupBy("n").count(), "n");
        Dataset<Row> cached = table.select("k_long", "n").cache();
        assertBuildsAsSpark(cached, "k_long");
        cached.unpersist(true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "id < 0", "k_long IS NULL"})
    void noKeyGivesAnEmptyFilter(String condition) {
        BloomFilter filter = DataFrames.buildFilter(table.where(condition), col("k_long"), SPEC);
        assertArrayEquals(SPEC.create(Allocator.heap()).toByteArray(), filter.toByteArray());
    }

    @Test
    void keepsTheFormatAndTheSeed() {
        for (BloomSpec spec : List.of(
                BloomSpec.of(BloomFormat.SPARK_V1, 100, 0.01),
                BloomFilter.spark(100, 0.03).withSeed(7))) {
            BloomFilter expected = spec.create(Allocator.heap());
            for (long id = 0; id < 100; id++) {
                expected.putLong(id);
            }
            BloomFilter built = DataFrames.buildFilter(session.range(100), col("id"), spec);
            assertArrayEquals(expected.toByteArray(), built.toByteArray());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"k_short", "k_long", "k_string", "k_binary"})
    void keepsTheRowsThatSparksFilterKeeps(String key) throws IOException {
        BloomFilter filter =
                DataFrames.buildFilter(table.where("n % 5 = 0"), col(key), Sessions.sparksOwnSpec(200, 0.1));
        var judge = org.apache.spark.util.sketch.BloomFilter.readFrom(new ByteArrayInputStream(filter.toByteArray()));
        List<Row> all = table.select("id", key).collectAsList();
        List<Row> expected = all.stream()
                .filter(row -> !row.isNullAt(1) && judge.mightContain(row.get(1)))
                .toList();
        assertTrue(expected.containsAll(all.stream()
                .filter(row -> !row.isNullAt(1) && row.getLong(0) % 5 == 0)
                .toList()));

        SparkSession interpreted = Sessions.stock();
        interpreted.conf().set("spark.sql.codegen.wholeStage", false);
        interpreted.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
        for (SparkSession each : List.of(session, Sessions.stock(), interpreted)) {
            Dataset<Row> kept = DataFrames.whereMightContain(Table.PARQUET.read(each), col(key), filter)
                    .select("id", key);
            assertEquals(expected, kept.collectAsList());
            assertEquals(each.equals(session) ? 1 : 0, Plans.probes(kept).size());
        }
    }

    @Test
    void theFilterMayBeFreedBeforeTheQueryRuns() {
        Dataset<Row> kept;
        try (OffHeap memory = OffHeap.open()) {
            BloomFilter filter = SPEC.create(memory);
            filter.putLong(7);
            kept = DataFrames.whereMightContain(table, col("n"), filter);
        }
        assertEquals(Table.ROWS / Table.DISTINCT, kept.count());
    }

    @Test
    void eachRowKeepsItsFileName() {
        // One task reads both files.
        session.conf().set("spark.sql.files.minPartitionNum", 1);
        Dataset<Row> kept =
                DataFrames.whereMightContain(table, col("n"), someNumbers()).selectExpr("id", "input_file_name()");
        for (Row row : kept.collectAsList()) {
            String file = row.getLong(0) < Table.ROWS / 2 ? "part-00000" : "part-00001";
            assertTrue(row.getString(1).contains(file), row.toString());
        }
        assertTrue(Plans.metric(Plans.probes(kept), "numOutputRows") > 0);
    }

    @Test
    void leavesAFilterWithARandomTermAlone() {
        Filter probe = (Filter) DataFrames.whereMightContain(table, col("n"), someNumbers())
                .queryExecution()
                .analyzed();
        Dataset<Row> kept = table.where(expr("rand(1) < 0.5").and(Release.column(probe.condition())))
                .select("id");
        assertFalse(kept.collectAsList().isEmpty());
        assertEquals(1, Plans.rowWiseProbes(kept).size());
    }

    @Test
    void refusesWhatCouldLoseRowsOrCannotTravel() {
        assertRefused("is a double", () -> DataFrames.buildFilter(table, col("p_double"), SPEC));
        assertRefused("must be one column", () -> DataFrames.buildFilter(table, col("*"), SPEC));
        assertRefused("not PARQUET", () -> DataFrames.buildFilter(table, col("n"), BloomFilter.parquet(10, 0.1)));
        assertRefused(
                "over the limit",
                () -> DataFrames.buildFilter(table, col("n"), BloomSpec.ofShape(BloomFormat.SPARK_V2, 1L << 34, 3)));
    }

    @Test
    void refusesStringsThatAreEqualWithOtherBytes() {
        assumeFalse(Sessions.isSpark3(), "Spark 3.5 has no collations");
        assertRefused(
                "UTF8_LCASE",
                () -> DataFrames.whereMightContain(table, expr("k_string COLLATE UTF8_LCASE"), someNumbers()));
    }

    @Test
    void theManualsExampleRuns() {
        Dataset<Row> customers = session.range(100).toDF("customer_id");
        Dataset<Row> orders = table.withColumnRenamed("n", "customer_id");
        // docs:begin spark-data-frames
        BloomSpec spec = BloomFilter.spark(1_000_000, 0.01);
        BloomFilter filter = DataFrames.buildFilter(customers, col("customer_id"), spec);
        Dataset<Row> candidates = DataFrames.whereMightContain(orders, col("customer_id"), filter);
        // docs:end
        assertEquals(100 * Table.ROWS / Table.DISTINCT, candidates.count());
    }

    private static BloomFilter someNumbers() {
        BloomFilter filter = SPEC.create(Allocator.heap());
        for (long n = 0; n < Table.DISTINCT; n += 9) {
            filter.putLong(n);
        }
        return filter;
    }

    private static void assertBuildsAsSpark(Dataset<Row> rows, String key) throws IOException {
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        // Spark 3.5 does not skip nulls.
        Dataset<Row> judged = Sessions.isSpark3() ? rows.where(expr(key).isNotNull()) : rows;
        judged.stat().bloomFilter(expr(key), 1_000, 0.03).writeTo(expected);
        assertArrayEquals(
                expected.toByteArray(),
                DataFrames.buildFilter(rows, expr(key), SPEC).toByteArray());
    }

    private static void assertRefused(String cause, Executable call) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message.contains(cause), message);
    }
}

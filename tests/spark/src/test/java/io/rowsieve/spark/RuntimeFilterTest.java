package io.rowsieve.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Backend;
import io.rowsieve.spark.invariants.Invariants;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.ExplainMode;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Joins with a runtime filter, in a session with the extension and in one without it. */
@Tag("every-jvm")
class RuntimeFilterTest {
    private static final String SMALL_SIDE = "(SELECT * FROM t WHERE id < 1000 AND n % 10 = 0) d";
    private static final String JOIN = "FROM t f JOIN " + SMALL_SIDE + " ON f.k_long = d.k_long";
    private static final String ADAPTIVE = "spark.sql.adaptive.enabled";
    private static final String OFF_HEAP = "spark.sql.columnVector.offheap.enabled";

    private final SparkSession stock = Sessions.stock();
    private final SparkSession extended = Sessions.extended();

    /** Stock Spark runs the slowest query once for each table, since its answer does not depend on the settings. */
    private static final Map<Table, Run> STOCK_ANSWERS = new EnumMap<>(Table.class);

    private record Run(Dataset<Row> query, List<Row> rows) {}

    private record Runs(Dataset<Row> stock, Dataset<Row> extended, List<Row> rows) {}

    /** Each key type alone, in turn over the other settings. {@link #everyKeyAtOnce} crosses them all. */
    static Stream<Arguments> keys() {
        List<String> names = Table.keyNames();
        List<Table> tables = List.of(Table.values());
        return IntStream.range(0, names.size())
                .mapToObj(i -> Arguments.of(names.get(i), tables.get(i % tables.size()), i % 2 == 0));
    }

    /** A join hides false positives, so this counts the rows that pass. Without inferred terms, nulls are probed too. */
    @ParameterizedTest
    @MethodSource("keys")
    void passesExactlyTheRowsThatSparkPasses(String key, Table table, boolean offHeap) {
        set("spark.sql.constraintPropagation.enabled", false);
        set(OFF_HEAP, offHeap);
        Runs runs = runBoth(table, "SELECT f.id FROM t f JOIN " + SMALL_SIDE + " ON f." + key + " = d." + key);

        List<SparkPlan> probes = assertProbedInBatches(runs);
        long passed = Plans.metric(probes, "numOutputRows");
        assertEquals(Plans.metric(Plans.rowWiseProbes(runs.stock), "numOutputRows"), passed);
        assertEquals(Table.ROWS, Plans.metric(probes, "numInputRows"));
        assertTrue(passed < Table.ROWS / 2, passed + " rows passed");
    }

    static Stream<Arguments> settings() {
        return Stream.of(Table.values())
                .flatMap(table -> IntStream.range(0, 4).mapToObj(i -> Arguments.of(table, i / 2 == 1, i % 2 == 1)));
    }

    @ParameterizedTest(name = "{0}, off heap {1}, adaptive {2}")
    @MethodSource("settings")
    void everyKeyAtOnce(Table table, boolean offHeap, boolean adaptive) {
        set(OFF_HEAP, offHeap);
        set(ADAPTIVE, adaptive);
        String sql = Table.joinOnEveryKey("t");
        Runs runs = compare(STOCK_ANSWERS.computeIfAbsent(table, first -> run(stock, table, sql)), table, sql);

        SparkPlan probe = assertProbedInBatches(runs).get(0);
        String terms = probe.expressions().head().toString();
        assertEquals(Table.keyNames().size(), terms.split("might_contain", -1).length - 1, terms);
    }

    @ParameterizedTest
    @CsvSource({"PARQUET, true", "PARQUET_DICTIONARY, false"})
    void explainsItselfAndNamesItsBackend(Table table, boolean offHeap) {
        set(OFF_HEAP, offHeap);
        Runs runs = runBoth(table, "SELECT f.id, f.p_struct " + JOIN + " AND f.k_string = d.k_string");

        List<SparkPlan> probes = assertProbedInBatches(runs);
        boolean vector = Backend.current().isVector();
        assertEquals(vector, Plans.metric(probes, "numVectorTasks") > 0);
        assertEquals(!vector, Plans.metric(probes, "numScalarTasks") > 0);
        for (String mode : List.of("simple", "formatted")) {
            String plan = runs.extended.queryExecution().explainString(ExplainMode.fromString(mode));
            assertTrue(plan.contains("RowsieveProbe"), plan);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "PARQUET, spark.sql.sources.useV1SourceList, ''",
        "ORC, spark.sql.sources.useV1SourceList, ''",
        "PARQUET, spark.sql.codegen.factoryMode, NO_CODEGEN"
    })
    void worksOverVersion2ScansAndWithoutCodeGeneration(Table table, String setting, String value) {
        set(setting, value);
        set("spark.sql.variant.pushVariantIntoScan", false); // Or the variant would be read as a struct.
        assertProbedInBatches(runBoth(table, "SELECT f.* " + JOIN));
    }

    @Test
    void probesAScanThatReadsMetadata() {
        for (SparkSession session : List.of(stock, extended)) {
            Table.PARQUET
                    .read(session)
                    .select("id", "k_long", "_metadata.row_index")
                    .createOrReplaceTempView("m");
        }
        assertProbedInBatches(runBoth(Table.PARQUET, "SELECT f.* " + JOIN.replace("FROM t f", "FROM m f")));
    }

    @Test
    void doesNotChangeWhichRowsAnEarlierProjectionNumbers() {
        String numbered = "(SELECT id, k_long, monotonically_increasing_id() AS number FROM t)";
        Runs runs =
                runBoth(Table.PARQUET, "SELECT f.id, f.number " + JOIN.replace("FROM t f", "FROM " + numbered + " f"));

        assertEquals(1, Plans.rowWiseProbes(runs.stock).size());
        assertEquals(List.of(), Plans.probes(runs.extended));
    }

    @Test
    void probesATinyintThatIsJoinedToABigint() {
        assertProbedInBatches(runBoth(Table.PARQUET, "SELECT f.id FROM t f JOIN " + SMALL_SIDE + " ON f.k_byte = d.n"));
    }

    @Test
    void keepsTheOtherTermsOfTheFilter() {
        assertProbedInBatches(runBoth(Table.PARQUET, "SELECT f.id " + JOIN + " WHERE f.id % 7 + f.n % 3 = 2"));
    }

    @Test
    void asksSparkAboutAFilterWithMoreHashesThanWeTake() {
        set("spark.sql.optimizer.runtime.bloomFilter.expectedNumItems", 1);
        set("spark.sql.optimizer.runtime.bloomFilter.numBits", 100_000);
        Runs runs = runBoth(Table.PARQUET, "SELECT f.id " + JOIN + " WHERE d.id = 10");

        assertEquals(runs.rows.size(), Plans.metric(assertProbedInBatches(runs), "numOutputRows"));
    }

    @Test
    void readsNothingWhenTheSmallSideIsEmpty() {
        set(ADAPTIVE, false);
        Runs runs = runBoth(Table.PARQUET, "SELECT f.id " + JOIN + " WHERE d.id % 10 = 1");

        assertEquals(List.of(), runs.rows);
        assertEquals(1, Plans.probes(runs.extended).size());
        assertEquals(0, Plans.metric(Plans.probes(runs.extended), "numInputRows"));
    }

    @Test
    void equalProbesShareAnExchangeAndOthersDoNot() {
        set(ADAPTIVE, false);
        String first = "SELECT f.id " + JOIN;
        String other = first.replace("n % 10 = 0", "n % 10 = 1");
        Runs runs = runBoth(Table.PARQUET, String.join(" UNION ALL ", first, first, other));

        assertEquals(2, Plans.probes(runs.extended).size());
        assertTrue(Plans.nodes(runs.extended).stream().anyMatch(ReusedExchangeExec.class::isInstance));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "spark.sql.rowsieve.enabled; false; f.k_long = d.k_long",
                "spark.sql.parquet.enableVectorizedReader; false; f.k_long = d.k_long",
                "spark.sql.rowsieve.enabled; true; f.n + 1 = d.n",
                "spark.sql.rowsieve.enabled; true; f.p_double = d.p_double"
            })
    void leavesAloneWhatIsOffOrNotUnderstood(String setting, String value, String on) {
        set(setting, value);
        Runs runs = runBoth(Table.PARQUET, "SELECT f.id FROM t f JOIN " + SMALL_SIDE + " ON " + on);

        assertFalse(runs.rows.isEmpty());
        assertEquals(List.of(), Plans.probes(runs.extended));
        assertEquals(1, Plans.rowWiseProbes(runs.extended).size());
    }

    private void set(String setting, Object value) {
        stock.conf().set(setting, value.toString());
        extended.conf().set(setting, value.toString());
    }

    private Runs runBoth(Table table, String sql) {
        return compare(run(stock, table, sql), table, sql);
    }

    private Runs compare(Run expected, Table table, String sql) {
        Run actual = run(extended, table, sql);
        assertEquals(expected.rows, actual.rows);
        Invariants.assertHold(actual.query);
        return new Runs(expected.query, actual.query, actual.rows);
    }

    private static Run run(SparkSession session, Table table, String sql) {
        table.read(session).createOrReplaceTempView("t");
        Dataset<Row> query = session.sql(sql);
        List<Row> rows = query.collectAsList().stream()
                .sorted(Comparator.comparingLong(row -> row.getLong(0)))
                .toList();
        return new Run(query, rows);
    }

    private static List<SparkPlan> assertProbedInBatches(Runs runs) {
        String plan = runs.extended.queryExecution().executedPlan().toString();
        assertFalse(runs.rows.isEmpty());
        assertEquals(List.of(), Plans.probes(runs.stock));
        assertEquals(List.of(), Plans.rowWiseProbes(runs.extended), plan);
        List<SparkPlan> probes = Plans.probes(runs.extended);
        assertEquals(1, probes.size(), plan);
        return probes;
    }
}

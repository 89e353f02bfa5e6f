package io.rowsieve.spark.delta;

import static io.rowsieve.spark.delta.DeltaSession.OUR_FORMAT;
import static io.rowsieve.spark.delta.DeltaSession.nameOf;
import static io.rowsieve.spark.delta.DeltaSession.plan;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Table;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.security.AccessControlException;
import org.apache.spark.SparkException;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.delta.actions.DeletionVectorDescriptor;
import org.apache.spark.sql.delta.deletionvectors.RoaringBitmapArray;
import org.apache.spark.sql.delta.deletionvectors.RoaringBitmapArrayFormat;
import org.apache.spark.sql.execution.ExplainMode;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that Delta wrote, with Delta's own reader as the judge. */
class DeltaTest {
    private static final int ROWS = 9_000;
    private static final int DELETED = ROWS / 9;

    /** One file, of which version 1 deletes every ninth row. */
    private static Path folder;

    private static String table;

    private final DeltaSession session = DeltaSession.withSmallPages();

    @BeforeAll
    static void writeTable() {
        folder = Table.temporaryDirectory().resolve("table");
        table = nameOf(folder);
        DeltaSession writer = DeltaSession.withSmallPages();
        // The tests that edit the log would have to keep its checksums right.
        writer.set("spark.databricks.delta.writeChecksumFile.enabled", false);
        writer.spark.sql("CREATE TABLE " + table + " USING delta AS SELECT id, id % 50 AS n, STRING(id) AS text"
                + " FROM range(0, " + ROWS + ", 1, 1)");
        writer.spark.sql("DELETE FROM " + table + " WHERE id % 9 = 4");
    }

    /** Each takes most of a minute, so they need {@code -Dthorough}. The three have each a column mapping of their own. */
    static IntStream seeds() {
        return IntStream.range(
                0, Integer.getInteger("rowsieve.deltaHistories", Boolean.getBoolean("thorough") ? 3 : 0));
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("seeds")
    void aRandomHistoryGivesDeltasRows(int seed) {
        DeltaHistory.check(seed);
    }

    @Test
    void showsInExplainAndInTheMetrics() {
        String sql = "SELECT sum(id) FROM " + table;
        assertTrue(session.spark.sql("EXPLAIN " + sql).first().getString(0).contains(OUR_FORMAT));

        Dataset<Row> query = session.assertSameInBatches(sql);
        List<SparkPlan> probes = Plans.probes(query);
        assertEquals(ROWS, Plans.metric(probes, "numInputRows"));
        assertEquals(DELETED, Plans.metric(probes, "numDeletedRows"));
        assertEquals(ROWS - DELETED, Plans.metric(probes, "numOutputRows"));
        String formatted = query.queryExecution().explainString(ExplainMode.fromString("formatted"));
        assertTrue(formatted.contains("RowsieveProbe"), formatted);
    }

    @ParameterizedTest
    @CsvSource({
        "true, 128m, CountedPositions",
        "true, 20k, CountedPositions",
        "id % 2 = 0, 128m, OnHeapColumnVector",
        "id > 5000, 20k, OnHeapColumnVector"
    })
    void countsRowsOnlyIfNoFilterIsPushedDown(String condition, String splitBytes, String rowIndexClass) {
        session.set("spark.sql.files.maxPartitionBytes", splitBytes);
        Dataset<Row> query =
                session.assertSameInBatches("SELECT id, _metadata.row_index FROM " + table + " WHERE " + condition);

        FileSourceScanExec scan = firstScan(query);
        int rowIndex = scan.requiredSchema().fieldIndex("_tmp_metadata_row_index");
        var batches = scan.executeColumnar().toJavaRDD();
        assertEquals(splitBytes.equals("20k"), batches.getNumPartitions() > 2);
        assertEquals(
                rowIndexClass,
                batches.map(batch -> batch.column(rowIndex).getClass().getSimpleName())
                        .first());
    }

    @Test
    void readsNoColumnAtAll() {
        session.set("spark.databricks.delta.optimizeMetadataQuery.enabled", false);
        Dataset<Row> count = session.assertSameInBatches("SELECT count(*) FROM " + table);
        assertEquals(ROWS - DELETED, count.first().getLong(0));
    }

    @Test
    void aRandomTermSeesTheSameRows() {
        session.assertSameInBatches("SELECT id FROM " + table + " WHERE rand(3) < 0.5");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void probesJoinFiltersWhoeverAppliesTheVector(boolean ours) {
        session.set("spark.sql.rowsieve.delta.enabled", ours);
        Dataset<Row> join = session.assertSame(() -> session.spark.sql(
                "SELECT f.* FROM %1$s f JOIN (SELECT * FROM %1$s WHERE n = 7) d ON f.text = d.text".formatted(table)));

        assertEquals(List.of(), Plans.rowWiseProbes(join), plan(join));
        assertEquals(ours, Plans.rowWiseDeletes(join).isEmpty(), plan(join));
        List<SparkPlan> probes = Plans.probes(join).stream()
                .filter(probe -> probe.expressions().head().toString().contains("might_contain"))
                .toList();
        assertEquals(ROWS, Plans.metric(probes, "numInputRows"));
        assertTrue(Plans.metric(probes, "numOutputRows") < ROWS / 10);
        assertEquals(probes, Plans.joinProbes(join));
    }

    @Test
    void equalScansShareAnExchangeAndOtherVectorsOfTheSameFileDoNot() throws IOException {
        String copy = nameOf(copyOfTable());
        session.spark.sql("DELETE FROM " + copy + " WHERE id % 9 = 5");
        String groups = "SELECT n, sum(id) FROM %s GROUP BY n";
        String sql = "WITH t AS (SELECT * FROM " + copy + ") "
                + String.join(
                        " UNION ALL ",
                        groups.formatted("t"),
                        groups.formatted("t"),
                        groups.formatted(copy + " VERSION AS OF 1"));
        for (boolean adaptive : new boolean[] {true, false}) {
            session.set("spark.sql.adaptive.enabled", adaptive);
            Dataset<Row> union = session.assertSameInBatches(sql);
            assertEquals(3 * DELETED, Plans.metric(Plans.probes(union), "numDeletedRows"), plan(union));
        }
    }

    @Test
    void aTableWithVectorsStillPrunesAnothersPartitions() {
        Path facts = Table.temporaryDirectory().resolve("facts");
        session.spark
                .range(0, 100, 1, 1)
                .selectExpr("id AS v", "id % 5 AS part")
                .write()
                .partitionBy("part")
                .parquet(facts.toString());
        session.set("spark.sql.autoBroadcastJoinThreshold", "10MB");
        for (boolean adaptive : new boolean[] {true, false}) {
            session.set("spark.sql.adaptive.enabled", adaptive);
            Dataset<Row> join = session.assertSame(() -> session.spark.sql("SELECT /*+ BROADCAST(d) */ v FROM parquet.`"
                    + facts + "` f JOIN " + table + " d ON f.part = d.id WHERE d.n IN (3, 4)"));
            assertTrue(plan(join).contains(OUR_FORMAT), plan(join));
            assertEquals(1, firstScan(join).longMetric("numPartitions").value(), plan(join));
        }
    }

    @Test
    void aCacheAndAStreamGetTheLiveRows() {
        List<String> live = DeltaSession.sorted(
                session.spark.range(ROWS).where("id % 9 != 4").toDF());
        Dataset<Row> cached = session.spark.sql("SELECT id FROM " + table).cache();
        assertEquals(DELETED, session.droppedDuring(() -> assertEquals(live, DeltaSession.sorted(cached))));
        cached.unpersist(true);

        var stream = session.spark
                .readStream()
                .format("delta")
                .load(folder.toString())
                .select("id")
                .writeStream()
                .format("memory")
                .queryName("streamed");
        assertEquals(
                DELETED,
                session.droppedDuring(() -> assertDoesNotThrow(
                        () -> stream.trigger(Trigger.AvailableNow()).start().awaitTermination())));
        assertEquals(live, DeltaSession.sorted(session.spark.table("streamed")));
    }

    @ParameterizedTest
    @ValueSource(strings = {DeltaSession.ENABLED, "spark.sql.parquet.enableVectorizedReader"})
    void givesAScanBackIfASettingGoesOffAfterPlanning(String setting) {
        Dataset<Row> query = session.spark.sql("SELECT count(text) FROM " + table);
        // Printing the plan would make Spark settle on batches.
        assertTrue(firstScan(query).relation().fileFormat().toString().contains(OUR_FORMAT));
        session.set(setting, false);

        assertEquals(ROWS - DELETED, query.collectAsList().get(0).getLong(0));
        assertEquals(1, Plans.rowWiseDeletes(query).size());
    }

    @ParameterizedTest
    @CsvSource({
        "spark.sql.rowsieve.delta.enabled, false",
        "spark.sql.parquet.enableVectorizedReader, false",
        "spark.sql.codegen.maxFields, 3",
        "spark.databricks.delta.deletionVectors.useMetadataRowIndex, false"
    })
    void leavesToDeltaWhatIsOffOrNotUnderstood(String setting, String value) {
        session.set(setting, value);
        Dataset<Row> query = session.assertSame(() -> session.spark.sql("SELECT * FROM " + table));

        assertFalse(plan(query).contains("Rowsieve"), plan(query));
        assertEquals(1, Plans.rowWiseDeletes(query).size());
    }

    @Test
    void readsAShallowCloneWithAColumnThatItsFilesLack() {
        String clone = nameOf(Table.temporaryDirectory().resolve("clone"));
        session.spark.sql("CREATE TABLE " + clone + " SHALLOW CLONE " + table);
        session.spark.sql("ALTER TABLE " + clone + " ADD COLUMNS (added INT, parts STRUCT<a: INT>)");
        session.assertSameInBatches("SELECT * FROM " + clone);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Portable", "Native"})
    void readsAnInlineVector(String encoding) throws IOException {
        Path copy = copyWithVector(inline(encoding, 3));
        Dataset<Row> query = session.assertSameInBatches("SELECT id FROM " + nameOf(copy));
        assertEquals(3, Plans.metric(Plans.probes(query), "numDeletedRows"));
    }

    /** The local disk, under a scheme that only the reader's options make known. */
    public static final class Store extends RawLocalFileSystem {
        @Override
        public URI getUri() {
            return URI.create("store:///");
        }

        @Override
        public FSDataInputStream open(org.apache.hadoop.fs.Path file, int bufferSize) throws IOException {
            if (file.getName().endsWith(".bin") && getConf().getBoolean("fs.store.deny.vectors", false)) {
                throw new AccessControlException("not for you");
            }
            return super.open(file, bufferSize);
        }
    }

    @Test
    void readsThroughTheTablesFileSystem() {
        session.set("spark.sql.files.maxPartitionBytes", "20k");
        Dataset<Row> query = session.assertSame(() -> storeReader().load("store://" + folder));
        assertEquals(DELETED, Plans.metric(Plans.probes(query), "numDeletedRows"));
    }

    @Test
    void aVectorThatIsDeniedIsNotSkippedAsCorrupt() throws IOException {
        session.set("spark.sql.files.ignoreCorruptFiles", true);
        Dataset<Row> query = storeReader().option("fs.store.deny.vectors", true).load("store://" + copyOfTable());
        Exception failure = assertThrows(SparkException.class, query::collectAsList);
        assertTrue(ExceptionUtils.indexOfType(failure, AccessControlException.class) >= 0, failure.toString());
        assertTrue(ExceptionUtils.getStackTrace(failure).contains("deletion_vector_"));
    }

    private DataFrameReader storeReader() {
        return session.spark
                .read()
                .format("delta")
                .option("fs.store.impl", Store.class.getName())
                .option("fs.store.impl.disable.cache", true);
    }

    @ParameterizedTest
    @CsvSource({"flipped, CRC", "cut short, length", "missing, does not exist"})
    void aDamagedVectorFailsTheQueryAndIsNamed(String damage, String cause) throws IOException {
        Path copy = copyOfTable();
        Path vector = vectorFile(copy);
        try (RandomAccessFile file = new RandomAccessFile(vector.toFile(), "rw")) {
            file.seek(100);
            switch (damage) {
                case "flipped" -> file.writeShort(-1);
                case "cut short" -> file.setLength(100);
                default -> Files.delete(vector);
            }
        }
        assertFails(copy, vector.getFileName().toString(), cause);
    }

    @Test
    void aVectorThatTheLogMiscountsFailsTheQuery() throws IOException {
        assertFails(copyWithVector(inline("Portable", 4)), "part-00000", "has 3 rows, but the log says 4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Missing", "Corrupt"})
    void aBadVectorSkipsItsFileIfSparkIsToldTo(String fault) throws IOException {
        Path copy = copyOfTable();
        if (fault.equals("Missing")) {
            Files.delete(vectorFile(copy));
        } else {
            Files.write(vectorFile(copy), new byte[10]);
        }
        session.set("spark.sql.files.ignore" + fault + "Files", true);
        Dataset<Row> query = session.assertSame(() -> session.spark.sql("SELECT sum(id) FROM " + nameOf(copy)));
        assertTrue(plan(query).contains(OUR_FORMAT));
    }

    private static FileSourceScanExec firstScan(Dataset<?> query) {
        return (FileSourceScanExec) Plans.nodes(query).stream()
                .filter(FileSourceScanExec.class::isInstance)
                .findFirst()
                .orElseThrow();
    }

    private void assertFails(Path damaged, String file, String cause) {
        Dataset<Row> query = session.spark.sql("SELECT id FROM " + nameOf(damaged));
        List<Throwable> failures =
                ExceptionUtils.getThrowableList(assertThrows(SparkException.class, query::collectAsList));
        assertTrue(plan(query).contains(OUR_FORMAT));
        assertTrue(
                failures.stream()
                        .map(Throwable::toString)
                        .anyMatch(text -> text.contains(file) && text.contains(cause)),
                failures.toString());
    }

    /** Delta writes no inline vector into a log, but other writers do. */
    private static String inline(String encoding, long claimedCardinality) {
        RoaringBitmapArray positions = new RoaringBitmapArray();
        Stream.of(0, 700, ROWS - 1).forEach(positions::add);
        DeletionVectorDescriptor vector = DeletionVectorDescriptor.inlineInLog(
                positions.serializeAsByteArray(RoaringBitmapArrayFormat.withName(encoding)), claimedCardinality);
        return "\"deletionVector\":{\"storageType\":\"i\",\"pathOrInlineDv\":\"%s\",\"sizeInBytes\":%s,\"cardinality\":%s}"
                .formatted(vector.pathOrInlineDv(), vector.sizeInBytes(), claimedCardinality);
    }

    private static Path copyWithVector(String json) throws IOException {
        Path copy = copyOfTable();
        Path commit = copy.resolve("_delta_log/%020d.json".formatted(1));
        Files.writeString(
                commit,
                Files.readString(commit)
                        .replaceFirst(
                                "\"deletionVector\":\\{.*?\"cardinality\":\\d+}", Matcher.quoteReplacement(json)));
        return copy;
    }

    /** Without Hadoop's checksum files, as in an object store. */
    private static Path copyOfTable() throws IOException {
        Path copy = Table.temporaryDirectory().resolve("copy");
        FileUtils.copyDirectory(
                folder.toFile(), copy.toFile(), file -> !file.getName().endsWith(".crc"));
        return copy;
    }

    private static Path vectorFile(Path table) throws IOException {
        try (Stream<Path> files = Files.walk(table)) {
            return files.filter(file -> file.toString().endsWith(".bin"))
                    .findFirst()
                    .orElseThrow();
        }
    }
}

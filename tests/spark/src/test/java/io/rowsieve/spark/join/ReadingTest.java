package io.rowsieve.spark.join;

import static io.rowsieve.spark.join.JoinSession.assertFiltered;
import static io.rowsieve.spark.join.JoinSession.plan;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.Table;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A probe adds no failure: it reads no value that Spark would not have read, or else keeps the row. */
@Timeout(120)
@Tag("every-jvm")
class ReadingTest {
    private static final int ROWS = 2_000;
    private static final String TIMES = "(SELECT timestamp_seconds(id * 100) t FROM range(50) WHERE id < 5)";

    /** Row n has the time n seconds, but every row whose number ends in 17 has era 0 and a time that Spark cannot decode. */
    private static String damaged;

    private final JoinSession session = JoinSession.withTables();

    @BeforeAll
    static void writeUndecodableTimes() throws IOException {
        damaged = Table.temporaryDirectory().resolve("times.orc").toString();
        TypeDescription schema = TypeDescription.fromString("struct<id:bigint,era:bigint,t:timestamp>");
        VectorizedRowBatch batch = schema.createRowBatch(ROWS);
        TimestampColumnVector times = (TimestampColumnVector) batch.cols[2];
        for (int row = 0; row < ROWS; row++) {
            boolean bad = row % 100 == 17;
            ((LongColumnVector) batch.cols[0]).vector[row] = row;
            ((LongColumnVector) batch.cols[1]).vector[row] = bad ? 0 : 1;
            times.time[row] = row * 1000L;
            times.nanos[row] = bad ? 1_500_000_001 : 0;
        }
        batch.size = ROWS;
        try (Writer file = OrcFile.createWriter(
                new org.apache.hadoop.fs.Path(damaged),
                OrcFile.writerOptions(new Configuration()).setSchema(schema))) {
            file.addRowBatch(batch);
        }
    }

    ReadingTest() {
        // Generated code decodes a column only where it first needs it.
        session.generateCode();
        session.inBoth(spark -> spark.read().orc(damaged).createOrReplaceTempView("damaged"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aKeyThatCannotBeDecodedIsLeftToTheQuerysPredicate(boolean ours) {
        session.ours.conf().set(Sessions.JOIN_FILTERS, ours);
        session.ours.conf().set(JoinSession.SPARKS_FILTERS, !ours);
        String sql = "SELECT count(*), sum(id) FROM damaged JOIN " + TIMES + " USING (t) WHERE era = ";
        Dataset<Row> run = session.assertGives(List.of("[5,1000]"), spark -> spark.sql(sql + 1))
                .adaptive();
        // The other rows of the damaged batches are still probed.
        assertTrue(Plans.rowsDropped(Plans.probes(run)) > ROWS * 0.9, () -> plan(run));

        // Nor is the error hidden where Spark does read the key.
        session.inBoth(
                spark -> assertThrows(Exception.class, () -> spark.sql(sql + 0).collectAsList()));
    }

    /** The comparison is copied ahead of the Bloom filter, and so ahead of the term that guards it. */
    @Test
    void soIsAValueThatOnlyOurCopyOfAPredicateReads() {
        Dataset<Row> run = session.assertSame(
                        "SELECT id FROM damaged JOIN (SELECT id * 5000000000 id FROM range(5)) USING (id)"
                                + " WHERE era * 2 = 2 AND t <=> timestamp_seconds(0)")
                .adaptive();
        assertFiltered(run);
        assertTrue(Plans.metric(Plans.joinProbes(run), "filter1InputRows") < ROWS / 10, () -> plan(run));
    }

    /** Iceberg gives the batches of a file with deletes more columns. One task reads files of both kinds, in each order. */
    @ParameterizedTest
    @CsvSource({"2, 0", "2, 1", "3, 0", "3, 1"})
    void theBatchesOfATaskMayDifferInWidth(int version, int firstWithDeletes) {
        session.useIceberg();
        String table = "ice.width_" + version + "_" + firstWithDeletes;
        session.stock.sql("CREATE TABLE " + table + " USING iceberg TBLPROPERTIES ('format-version' = '" + version
                + "', 'write.delete.mode' = 'merge-on-read', 'read.split.adaptive-size.enabled' = 'false')"
                + " AS SELECT id, id % 1000 a FROM range(0, 8000, 1, 4)");
        session.stock.sql("DELETE FROM " + table + " WHERE id % 4000 = " + (2000 * firstWithDeletes + 5));
        session.assertSame("SELECT /*+ BROADCAST(small) */ count(*), sum(id) FROM " + table + " JOIN small USING (a)")
                .both()
                .forEach(run -> {
                    assertFiltered(run);
                    SparkPlan scan = Plans.joinProbes(run).get(0).children().head();
                    assertEquals(1, scan.executeColumnar().getNumPartitions());
                });
    }

    @Test
    void aFiltersJobKeepsWithinTheDriversLimitOnResults() {
        String limit = "spark.driver.maxResultSize";
        String sql = "SELECT count(*) FROM ids JOIN (SELECT id * 1000003 id FROM ids WHERE id < 3000) USING (id)";
        long usual = Plans.metric(Plans.joinProbes(session.assertSame(sql).adaptive()), "numOutputRows");
        session.ours.sparkContext().conf().set(limit, "32k");
        try {
            Dataset<Row> run = session.assertSame(sql).adaptive();
            assertFiltered(run);
            assertTrue(Plans.metric(Plans.joinProbes(run), "numOutputRows") > 2 * usual, () -> plan(run));
        } finally {
            session.ours.sparkContext().conf().remove(limit);
        }
    }
}

package io.rowsieve.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.invariants.Invariants;
import java.util.List;
import org.apache.iceberg.spark.SparkCatalog;
import org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** Iceberg's reader has column vectors of its own, over Arrow, and applies its deletes before our probe. */
class IcebergTest {
    private final SparkSession session = Sessions.extendedAfter(new IcebergSparkSessionExtensions());

    @Test
    void probesEveryKeyOfATableWithAndWithoutDeletionVectors() {
        session.conf().set("spark.sql.catalog.ice", SparkCatalog.class.getName());
        session.conf().set("spark.sql.catalog.ice.type", "hadoop");
        session.conf()
                .set(
                        "spark.sql.catalog.ice.warehouse",
                        Table.temporaryDirectory().toString());
        Table.PARQUET.read(session).createOrReplaceTempView("source");
        session.sql("CREATE TABLE ice.t USING iceberg"
                + " TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read')"
                + " AS SELECT id, n, " + String.join(", ", Table.keyNames()) + " FROM source");
        assertProbesAsSpark(Table.ROWS);

        session.sql("DELETE FROM ice.t WHERE id % 3 = 1");
        assertEquals(
                "PUFFIN",
                session.sql("SELECT file_format FROM ice.t.delete_files")
                        .first()
                        .getString(0));
        assertProbesAsSpark(Table.ROWS / 3 * 2);

        session.conf().set(Sessions.JOIN_FILTERS, true);
        Dataset<Row> filtered = assertProbesAsSpark(Table.ROWS / 3 * 2);
        assertEquals(1, Plans.joinProbes(filtered).size(), filtered.queryExecution()::toString);
    }

    private Dataset<Row> assertProbesAsSpark(long liveRows) {
        session.conf().set("spark.sql.rowsieve.enabled", false);
        Dataset<Row> stock =
                session.sql(Table.joinOnEveryKey("ice.t")).coalesce(1).sortWithinPartitions("id");
        List<Row> expected = stock.collectAsList();
        assertTrue(expected.size() > 100);
        assertEquals(1, Plans.rowWiseProbes(stock).size());

        session.conf().set("spark.sql.rowsieve.enabled", true);
        Dataset<Row> ours =
                session.sql(Table.joinOnEveryKey("ice.t")).coalesce(1).sortWithinPartitions("id");
        assertEquals(expected, ours.collectAsList());
        Invariants.assertHold(ours);
        assertEquals(List.of(), Plans.rowWiseProbes(ours));
        assertEquals(liveRows, Plans.metric(Plans.probes(ours), "numInputRows"));
        return ours;
    }
}

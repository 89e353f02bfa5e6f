package io.rowsieve.spark;

import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import org.apache.spark.SparkConf;
import org.apache.spark.package$;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.Function1;
import scala.runtime.BoxedUnit;

/** Sessions over one local Spark context, which lasts as long as the JVM because it is slow to start. */
public final class Sessions {
    public static final String JOIN_FILTERS = "spark.sql.rowsieve.join.enabled";

    public static final String SKIPPING = "spark.sql.rowsieve.skipping.enabled";
    private static final String BLOOM = "spark.sql.optimizer.runtime.bloomFilter.";

    private Sessions() {}

    /** Listens on the loopback address only, and plans as Spark does by default but for the shuffle's partitions. */
    public static SparkConf onLoopback() {
        return new SparkConf()
                .setAppName("rowsieve")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.network.timeout", "600s")
                .set("spark.sql.artifact.isolation.enabled", "false")
                .set("spark.sql.warehouse.dir", System.getProperty("java.io.tmpdir") + "/rowsieve-warehouse")
                .set("spark.sql.shuffle.partitions", "2");
    }

    /** Also gives Spark's runtime filter, and none of ours, to joins of tables of any size. */
    public static SparkConf settings() {
        return onLoopback()
                .set(JOIN_FILTERS, "false")
                .set("spark.sql.autoBroadcastJoinThreshold", "-1")
                .set(BLOOM + "applicationSideScanSizeThreshold", "0")
                .set(BLOOM + "creationSideThreshold", "100MB");
    }

    /** Returns a new session that has never heard of the extension. */
    public static SparkSession stock() {
        return start(builder());
    }

    /** Returns a new session with the extension. */
    public static SparkSession extended() {
        return start(builder().withExtensions(new RowsieveExtensions()));
    }

    /** Returns a new session with a table format's extension, and then ours. */
    public static SparkSession extendedAfter(Function1<SparkSessionExtensions, BoxedUnit> other) {
        return start(builder().withExtensions(other).withExtensions(new RowsieveExtensions()));
    }

    public static boolean isSpark3() {
        return package$.MODULE$.SPARK_VERSION().startsWith("3.");
    }

    /** The filter that this Spark's {@code df.stat.bloomFilter} builds. */
    public static BloomSpec sparksOwnSpec(long items, double fpp) {
        return BloomSpec.of(isSpark3() ? BloomFormat.SPARK_V1 : BloomFormat.SPARK_V2, items, fpp)
                .exactSize();
    }

    private static SparkSession start(SparkSession.Builder builder) {
        SparkSession.clearActiveSession();
        SparkSession.clearDefaultSession();
        SparkSession session = builder.getOrCreate();
        // Each session adds a listener for the UI. Left in place, they take a third of the tests' time.
        session.sparkContext()
                .removeSparkListener(
                        session.sharedState().statusStore().listener().get());
        return session;
    }

    private static SparkSession.Builder builder() {
        return SparkSession.builder()
                .config(settings()
                        .setMaster("local[2]")
                        .set("spark.sql.ui.explainMode", "simple")
                        .set("spark.sql.parquet.columnarReaderBatchSize", "700")
                        .set("spark.sql.orc.columnarReaderBatchSize", "700")
                        // Small enough for false positives, which must be the same ones as Spark's.
                        .set(BLOOM + "expectedNumItems", "200")
                        .set(BLOOM + "numBits", "1500")
                        .set("spark.sql.optimizer.runtimeFilter.number.threshold", "20"));
    }
}

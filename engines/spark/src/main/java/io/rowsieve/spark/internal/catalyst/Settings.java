package io.rowsieve.spark.internal.catalyst;

import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SQLConf$;

/** The extension's settings. They are read at every plan. */
public final class Settings {
    public static final long LEAST_FILTER_SIZE = 1 << 10;

    private static final String EVERYTHING = "spark.sql.rowsieve.enabled";
    private static final String DELTA = "spark.sql.rowsieve.delta.enabled";
    private static final String JOINS = "spark.sql.rowsieve.join.enabled";
    private static final String SKIPPING = "spark.sql.rowsieve.skipping.enabled";
    private static final String MAX_FILTER_SIZE = "spark.sql.rowsieve.join.maxFilterSize";

    private static final String DEFAULT_FILTER_SIZE = "16MB";
    private static final long MOST_FILTER_SIZE = 1 << 30;

    private Settings() {}

    /** Makes them known to Spark, which then refuses a bad value as it is set, and keeps the old one. */
    @SuppressWarnings("LockOnNonEnclosingClassLiteral") // Each copy of this jar has its own class.
    public static void register() {
        // Spark's list serves the whole JVM, in which this jar may be loaded more than once.
        synchronized (SQLConf.class) {
            if (SQLConf$.MODULE$.containsConfigKey(EVERYTHING)) {
                return;
            }
            registerSwitch(EVERYTHING, "Whether Rowsieve changes plans at all.");
            registerSwitch(DELTA, "Whether Rowsieve applies Delta Lake's deletion vectors.");
            registerSwitch(JOINS, "Whether Rowsieve gives joins filters of its own.");
            registerSwitch(SKIPPING, "Whether Rowsieve has scans skip what a join or a top-N cannot use.");
            SQLConf.buildConf(MAX_FILTER_SIZE)
                    .doc("The most memory that one of Rowsieve's join filters takes.")
                    .stringConf()
                    .checkValue(
                            Settings::isFilterSize,
                            MAX_FILTER_SIZE + " must be a size from 1KB to 1GB, such as " + DEFAULT_FILTER_SIZE)
                    .createWithDefault(DEFAULT_FILTER_SIZE);
        }
    }

    public static boolean isOn(SparkSession session) {
        return isTrue(EVERYTHING, session);
    }

    public static boolean appliesDeletionVectors(SparkSession session) {
        return isOn(session) && isTrue(DELTA, session);
    }

    public static boolean filtersJoins(SparkSession session) {
        return isOn(session) && isTrue(JOINS, session) && !runsComet(session);
    }

    public static boolean skips(SparkSession session) {
        return isOn(session) && isTrue(SKIPPING, session) && !runsComet(session);
    }

    public static long maxFilterBytes(SparkSession session) {
        return JavaUtils.byteStringAsBytes(session.conf().get(MAX_FILTER_SIZE));
    }

    /** A node of ours on a scan would keep Comet from running that stage natively, which costs more than it saves. */
    private static boolean runsComet(SparkSession session) {
        return session.sessionState()
                        .columnarRules()
                        .exists(rule -> rule.getClass().getName().startsWith("org.apache.comet."))
                && Boolean.parseBoolean(session.sessionState()
                        .conf()
                        .getConfString("spark.comet.enabled", "true")
                        .strip());
    }

    private static void registerSwitch(String key, String meaning) {
        SQLConf.buildConf(key).doc(meaning).booleanConf().createWithDefault(true);
    }

    private static boolean isTrue(String key, SparkSession session) {
        return Boolean.parseBoolean(session.conf().get(key).strip());
    }

    private static boolean isFilterSize(String value) {
        try {
            long bytes = JavaUtils.byteStringAsBytes(value);
            return bytes >= LEAST_FILTER_SIZE && bytes <= MOST_FILTER_SIZE;
        } catch (IllegalArgumentException noSize) {
            return false;
        }
    }
}

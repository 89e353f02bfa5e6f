package io.rowsieve.spark.internal.release;

import java.util.Optional;
import org.apache.spark.package$;
import scala.util.Properties;

/** Whether this jar can run on a Spark. It touches only what every Spark and Scala has, and so loads on any. */
public final class SparkRelease {
    private SparkRelease() {}

    /** Returns why this jar cannot run on the JVM's Spark, or nothing if it can. */
    public static Optional<String> mismatch() {
        return mismatch(package$.MODULE$.SPARK_VERSION(), Properties.versionNumberString());
    }

    /** Vendors add suffixes, as in {@code 4.0.0-amzn-0}. */
    static Optional<String> mismatch(String spark, String scala) {
        if (spark.matches(Release.SPARK_VERSIONS) && scala.startsWith(Release.SCALA_PREFIX)) {
            return Optional.empty();
        }
        return Optional.of("this jar is for " + Release.NAME + ", but this is Spark " + spark + " with Scala " + scala);
    }
}

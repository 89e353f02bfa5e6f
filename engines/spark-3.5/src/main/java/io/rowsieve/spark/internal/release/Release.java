package io.rowsieve.spark.internal.release;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.JavaConverters;
import scala.collection.Seq;
import scala.collection.immutable.Map;
import scala.collection.immutable.Map$;

/** The calls that differ between the two builds. The constants are inlined, and so can be read on any Spark. */
public final class Release {
    public static final String NAME = "Spark 3.5 with Scala 2.12";
    public static final String SPARK_VERSIONS = "3\\.5\\..*";
    public static final String SCALA_PREFIX = "2.12.";
    public static final String DELTA_PREFIX = "3.3.";
    public static final boolean MERGES_SPLITS = false;

    public interface SafeForMerging {}

    private Release() {}

    /** Spark Connect's client replaces these classes, so it never gets this far. */
    public static boolean isClassic(Dataset<?> rows) {
        return true;
    }

    public static Column column(Expression expression) {
        return new Column(expression);
    }

    public static Expression expression(Column column) {
        return column.expr();
    }

    /** There are no collations. */
    public static boolean comparesBytes(StringType type) {
        return true;
    }

    /** The early 3.5 releases have no call for this. Every source frees its batches when the task ends. */
    public static void finishWith(ColumnarBatch batch) {}

    public static <T> List<T> toJava(Seq<T> elements) {
        return JavaConverters.seqAsJavaList(elements);
    }

    public static <T> scala.collection.immutable.List<T> toScala(List<T> elements) {
        return JavaConverters.asScalaBuffer(elements).toList();
    }

    public static <K, V> Map<K, V> toScala(java.util.Map<K, V> entries) {
        return Map$.MODULE$.<K, V>empty().$plus$plus(JavaConverters.mapAsScalaMap(entries));
    }
}

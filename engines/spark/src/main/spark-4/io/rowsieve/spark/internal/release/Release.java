package io.rowsieve.spark.internal.release;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.classic.ExpressionUtils;
import org.apache.spark.sql.execution.SafeForKWayMerge;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.Utils;
import scala.collection.Seq;
import scala.collection.immutable.Map;
import scala.jdk.javaapi.CollectionConverters;

/** The calls that differ between the two builds. The constants are inlined, and so can be read on any Spark. */
public final class Release {
    public static final String NAME = "Spark 4.0 to 4.3 with Scala 2.13";
    public static final String SPARK_VERSIONS = "4\\.[0-3]\\..*";
    public static final String SCALA_PREFIX = "2.13.";
    public static final String DELTA_PREFIX = "4.4.";

    /** Whether Spark may merge a partition's sorted splits, as 4.2 and later do. Otherwise it lacks the marker. */
    public static final boolean MERGES_SPLITS =
            Utils.classIsLoadable("org.apache.spark.sql.execution.SafeForKWayMerge");

    public interface SafeForMerging extends SafeForKWayMerge {}

    private Release() {}

    public static boolean isClassic(Dataset<?> rows) {
        return rows instanceof org.apache.spark.sql.classic.Dataset;
    }

    public static Column column(Expression expression) {
        return ExpressionUtils.column(expression);
    }

    public static Expression expression(Column column) {
        return ExpressionUtils.expression(column);
    }

    /** Whether equal strings of this type always have equal bytes. */
    public static boolean comparesBytes(StringType type) {
        return type.supportsBinaryEquality();
    }

    /** Frees a batch that has been read, unless its source will use it again. */
    public static void finishWith(ColumnarBatch batch) {
        batch.closeIfFreeable();
    }

    public static <T> List<T> toJava(Seq<T> elements) {
        return CollectionConverters.asJava(elements);
    }

    public static <T> scala.collection.immutable.List<T> toScala(List<T> elements) {
        return CollectionConverters.asScala(elements).toList();
    }

    public static <K, V> Map<K, V> toScala(java.util.Map<K, V> entries) {
        return Map.from(CollectionConverters.asScala(entries));
    }
}

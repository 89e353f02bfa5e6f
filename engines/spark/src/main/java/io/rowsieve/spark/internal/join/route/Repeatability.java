package io.rowsieve.spark.internal.join.route;

import io.rowsieve.spark.internal.catalyst.Formulas;
import io.rowsieve.spark.internal.release.Release;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NonSQLExpression;
import org.apache.spark.sql.catalyst.expressions.TransformExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedGenerator;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.catalyst.expressions.aggregate.PartialMerge$;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.plans.physical.RoundRobinPartitioning;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.execution.ExecSubqueryExpression;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.RDDScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.execution.datasources.v2.FileScan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;

/** For the {@link Operators} whose class does not settle what they repeat. {@code deterministic} promises too little. */
final class Repeatability {
    /** These read the same files in every attempt, and give what is in them. */
    private static final List<String> FILE_READERS = List.of(
            "org.apache.spark.sql.execution.datasources.",
            "org.apache.spark.sql.avro.",
            "org.apache.spark.sql.delta.DeltaParquetFileFormat",
            "io.rowsieve.spark.internal.scan.");

    private static final String ICEBERG_SCAN = "org.apache.iceberg.spark.source.SparkBatchQueryScan";

    private static final List<String> PURE_PACKAGES =
            List.of("org.apache.spark.sql.catalyst.", "io.rowsieve.spark.internal.");

    private static final Set<String> ORDER_FREE = Set.of("count", "bit_and", "bit_or", "bit_xor", "bloom_filter_agg");

    /** A sum has ten digits more. With fewer to spare, whether it overflows on the way depends on the order. */
    private static final int MAX_SUMMED_DIGITS = DecimalType.MAX_PRECISION() - 10;

    private Repeatability() {}

    static Repeats ofFileScan(SparkPlan node) {
        HadoopFsRelation files = ((FileSourceScanExec) node).relation();
        return ofFiles(files.fileFormat(), new FileSourceOptions(files.options()));
    }

    static Repeats ofBatchScan(SparkPlan node) {
        BatchScanExec batches = (BatchScanExec) node;
        Scan scan = batches.scan();
        if (scan instanceof FileScan) {
            return ofFiles(
                    scan, new FileSourceOptions(Release.toScala(batches.table().properties())));
        }
        return Repeats.rowsIf(scan.getClass().getName().equals(ICEBERG_SCAN));
    }

    /** A checkpoint, such as Delta makes of a MERGE's source, gives its stored rows or fails. */
    static Repeats ofRddScan(SparkPlan node) {
        return Repeats.rowsIf(((RDDScanExec) node).rdd().isCheckpointed());
    }

    /** A file that was skipped for a passing fault is read the next time. */
    private static Repeats ofFiles(Object reader, FileSourceOptions options) {
        return Repeats.rowsIf(
                isIn(FILE_READERS, reader) && !options.ignoreCorruptFiles() && !options.ignoreMissingFiles());
    }

    /** Rows that are dealt in turn go to other partitions in another order, so Spark sorts them first by default. */
    static Repeats ofShuffle(SparkPlan node) {
        return Repeats.rowsIf(!(node.outputPartitioning() instanceof RoundRobinPartitioning)
                || node.conf().sortBeforeRepartition());
    }

    static Repeats ofAggregate(SparkPlan node) {
        BaseAggregateExec aggregate = (BaseAggregateExec) node;
        Repeats repeats = Repeats.rowsIf(Release.toJava(aggregate.groupingExpressions()).stream()
                .allMatch(key -> hasOneFormOfEachValue(((Expression) key).dataType())));
        for (AggregateExpression call : Release.toJava(aggregate.aggregateExpressions())) {
            if (!isOrderFree(call.aggregateFunction())) {
                boolean partial = call.mode() instanceof Partial$ || call.mode() instanceof PartialMerge$;
                repeats = repeats.and(partial ? Repeats.KEYS : Repeats.NOTHING);
            }
        }
        return repeats;
    }

    /** By name, which tells {@code sum} from {@code try_sum}. The average of integers is a sum of doubles. */
    private static boolean isOrderFree(AggregateFunction function) {
        return switch (function.prettyName()) {
            case "min", "max" -> hasOneFormOfEachValue(function.dataType());
            case "sum" -> function.dataType() instanceof IntegralType || sumsShortDecimals(function);
            case "avg" -> sumsShortDecimals(function);
            default -> ORDER_FREE.contains(function.prettyName());
        };
    }

    private static boolean sumsShortDecimals(AggregateFunction function) {
        return function.children().head().dataType() instanceof DecimalType decimal
                && decimal.precision() <= MAX_SUMMED_DIGITS;
    }

    /** Otherwise whichever comes first stands for the values that are equal, such as 0.0 and -0.0, or 'a' and 'A'. */
    static boolean hasOneFormOfEachValue(DataType type) {
        return !isCollated(type)
                && !type.existsRecursively(part -> part instanceof FloatType || part instanceof DoubleType);
    }

    static boolean isCollated(DataType type) {
        return type.existsRecursively(part -> part instanceof StringType text && !Release.comparesBytes(text));
    }

    /** Whether its value follows from the row. A user's function is taken to be deterministic without their saying so. */
    static boolean isPure(Expression expression) {
        return expression.deterministic() && !expression.exists(part -> !isBuiltIn(part));
    }

    private static boolean isBuiltIn(Expression part) {
        if (part instanceof StaticInvoke) {
            // aes_encrypt, for one, draws a random vector.
            return Formulas.isCharPadding(part);
        }
        boolean callsOut = part instanceof UserDefinedExpression
                || part instanceof UserDefinedGenerator
                || part instanceof TransformExpression
                || part instanceof NonSQLExpression;
        // A subquery's own plan is judged with the node's inputs.
        return part instanceof ExecSubqueryExpression || (isIn(PURE_PACKAGES, part) && !callsOut);
    }

    private static boolean isIn(List<String> prefixes, Object instance) {
        return prefixes.stream().anyMatch(instance.getClass().getName()::startsWith);
    }
}

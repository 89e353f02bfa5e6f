package io.rowsieve.spark.internal.scan;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;

/** Copies of Spark's scans and relations. Their constructors gain parameters from one Spark to the next. */
final class Relations {
    private Relations() {}

    static HadoopFsRelation with(HadoopFsRelation old, FileIndex files, FileFormat format) {
        return new HadoopFsRelation(
                files,
                old.partitionSchema(),
                old.dataSchema(),
                old.bucketSpec(),
                format,
                old.options(),
                old.sparkSession());
    }

    static SparkPlan copy(FileSourceScanExec scan, HadoopFsRelation relation) {
        return copy(scan, argument -> argument instanceof HadoopFsRelation ? relation : argument);
    }

    static SparkPlan copy(SparkPlan scan, UnaryOperator<Object> change) {
        Object[] arguments = new Object[scan.productArity()];
        Arrays.setAll(arguments, i -> change.apply(scan.productElement(i)));
        return scan.makeCopy(arguments);
    }
}

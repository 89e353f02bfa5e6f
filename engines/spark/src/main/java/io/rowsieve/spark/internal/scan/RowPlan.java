package io.rowsieve.spark.internal.scan;

import io.rowsieve.spark.internal.scan.delta.DeltaScans;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Which rows of a split are read, and how their positions in the file are known. The two are one decision: rows can be
 * counted only if none is skipped.
 *
 * @param pushed the filters by which the stock reader may skip rows
 * @param stored the columns that it is asked for
 * @param flagsOrdinal where the scan's batches say which rows are deleted
 * @param rowIndexOrdinal where they hold the positions
 * @param countsRows whether the positions are counted, which spares Spark's boxed row index
 */
record RowPlan(List<Filter> pushed, StructType stored, int flagsOrdinal, int rowIndexOrdinal, boolean countsRows)
        implements Serializable {
    private static final String ROW_INDEX = ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME();

    static RowPlan of(StructType required, List<Filter> filters, boolean weSkip, Configuration hadoop) {
        // No file holds the flags, so a filter on them alone skips nothing.
        List<Filter> pushed = filters.stream()
                .filter(filter -> !Arrays.stream(filter.references()).allMatch(DeltaScans.IS_DELETED::equals))
                .toList();
        boolean maySkip = weSkip || !pushed.isEmpty() || hadoop.get(ParquetInputFormat.FILTER_PREDICATE) != null;
        StructType stored = new StructType(Arrays.stream(required.fields())
                .filter(field -> !field.name().equals(DeltaScans.IS_DELETED))
                .filter(field -> maySkip || !field.name().equals(ROW_INDEX))
                .toArray(StructField[]::new));
        return new RowPlan(
                pushed, stored, required.fieldIndex(DeltaScans.IS_DELETED), required.fieldIndex(ROW_INDEX), !maySkip);
    }
}

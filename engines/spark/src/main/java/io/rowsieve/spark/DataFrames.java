package io.rowsieve.spark;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.spark.internal.filter.DistributedBuild;
import io.rowsieve.spark.internal.filter.MightContain;
import io.rowsieve.spark.internal.filter.RuntimeFilter;
import io.rowsieve.spark.internal.filter.UserFilter;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.internal.release.SparkRelease;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;

/**
 * Builds a Bloom filter over a column of a DataFrame, and filters a DataFrame by one.
 *
 * <p>Filters have one of the two Spark formats and take at most 2,000,000,000 bytes. A key is a {@code tinyint}, {@code
 * smallint}, {@code int} or {@code bigint}, all of which are the same key when equal, or a {@code string} or {@code
 * binary}, which are compared by their bytes. Both calls need a classic session, not Spark Connect, and work with or
 * without {@link RowsieveExtensions}. On a Spark that this jar is not for, they throw an {@link
 * UnsupportedOperationException}.
 *
 * <p>Stateless, and safe for any number of threads.
 */
public final class DataFrames {
    /** A filter travels between JVMs as one array. */
    private static final long MAX_FILTER_BYTES = 2_000_000_000L;

    private DataFrames() {}

    /**
     * Runs a Spark job that puts every non-null value of {@code key} into a new filter. With {@link
     * BloomSpec#exactSize()} the filter has the bytes that {@code rows.stat().bloomFilter} gives, below the caps to
     * which Spark clamps items and bits.
     *
     * @return a writable filter on the driver's heap, owned by the caller; empty if there is no key
     * @throws IllegalArgumentException if the key, the spec or the session is not one that this class takes; no job has
     *     run then
     */
    public static BloomFilter buildFilter(Dataset<?> rows, Column key, BloomSpec spec) {
        checkSpark();
        checkSpec(spec);
        return DistributedBuild.run(selectKey(rows, key), spec);
    }

    /**
     * Returns the rows whose {@code key} may be in {@code filter}. Rows with a null key are dropped. The filter is
     * copied and broadcast now, so the caller may change it or free its memory afterwards.
     *
     * <p>With {@link RowsieveExtensions} installed, a column of a columnar scan is probed a batch at a time. Otherwise
     * the same rows pass, one call a row.
     *
     * @throws IllegalArgumentException if the key, the filter or the session is not one that this class takes
     */
    public static <T> Dataset<T> whereMightContain(Dataset<T> rows, Column key, BloomFilter filter) {
        checkSpark();
        checkSpec(filter.spec());
        SparkContext context = selectKey(rows, key).sparkSession().sparkContext();
        UserFilter shipped = new UserFilter(RuntimeFilter.ofSparkBytes(context, filter.toByteArray()));
        return rows.filter(Release.column(
                new MightContain(shipped, Release.toScala(List.of(Release.expression(key))), /* mayPause= */ false)));
    }

    private static void checkSpark() {
        SparkRelease.mismatch().ifPresent(mismatch -> {
            throw new UnsupportedOperationException(mismatch);
        });
    }

    private static void checkSpec(BloomSpec spec) {
        // The other formats hash an int and an equal bigint differently, which would lose rows in a mixed join.
        if (spec.format() != BloomFormat.SPARK_V1 && spec.format() != BloomFormat.SPARK_V2) {
            throw new IllegalArgumentException("the format must be SPARK_V1 or SPARK_V2, not " + spec.format());
        }
        if (spec.serializedSize() > MAX_FILTER_BYTES) {
            throw new IllegalArgumentException("a filter of " + spec.serializedSize() + " bytes is over the limit of "
                    + MAX_FILTER_BYTES + " that can be sent between executors");
        }
    }

    private static Dataset<Row> selectKey(Dataset<?> rows, Column key) {
        if (!Release.isClassic(rows)) {
            throw new IllegalArgumentException("a classic Spark session is needed, not Spark Connect");
        }
        Dataset<Row> keys = rows.select(key);
        StructField[] fields = keys.schema().fields();
        if (fields.length != 1) {
            throw new IllegalArgumentException("the key must be one column, but " + key + " is " + fields.length);
        }
        DataType type = fields[0].dataType();
        if (type instanceof StringType string && !Release.comparesBytes(string)) {
            throw new IllegalArgumentException("key " + key + " is a " + string.simpleString()
                    + ", in which equal strings can differ in their bytes; collate it as UTF8_BINARY");
        }
        if (!(type instanceof IntegralType || type instanceof StringType || type instanceof BinaryType)) {
            throw new IllegalArgumentException("key " + key + " is a " + type.simpleString()
                    + ", but must be an integer, a string or binary; xxhash64 turns any type into a bigint");
        }
        return keys;
    }
}

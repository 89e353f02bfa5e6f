package io.rowsieve.spark.internal.skip;

import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.RowPredicate;
import java.io.Serializable;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.types.StructField;

/** A test of one column that a row must pass to be of use to the query. A row that fails it need not be read. */
public interface Need extends Serializable {
    /** The scan's column, under the table's name and type. */
    StructField column();

    /** Returns this as tasks can use it. Called on the driver as the scan is about to run. It may run a job. */
    default Need prepare(SparkContext context) {
        return this;
    }

    /** The test as it stands now, of the column under the name that a file or a schema has for it. */
    RowPredicate on(ColumnRef name);
}

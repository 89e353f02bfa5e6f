package io.rowsieve.spark.internal.skip;

import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import java.time.LocalDate;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;

/**
 * The column of a file in which Spark's reader finds the very values that it gives for one of the scan's.
 *
 * @param shiftsOldTimes whether the reader moves old dates and timestamps from another calendar
 */
public record FileColumn(List<String> path, boolean shiftsOldTimes) {
    /** In no time zone does Spark move a later one. */
    private static final Literal FIRST_UNSHIFTED = Literal.of(LocalDate.of(1900, 1, 2));

    /** Whether a column of decimals keeps all its values when it is read as the table's type. */
    public static boolean fits(int precision, int scale, DataType table) {
        return table instanceof DecimalType wide
                && scale <= wide.scale()
                && precision - scale <= wide.precision() - wide.scale();
    }

    /** As above, for signed integers of so many bits. A reader cuts those that do not fit. */
    public static boolean fits(int bits, DataType table) {
        return table instanceof IntegralType && bits <= table.defaultSize() * Byte.SIZE;
    }

    public ColumnRef name() {
        return new ColumnRef(path);
    }

    /** Widens a test of the values that Spark gives to one of those that are stored. */
    public RowPredicate stored(RowPredicate test) {
        return shiftsOldTimes ? test.or(name().lessThan(FIRST_UNSHIFTED)) : test;
    }
}

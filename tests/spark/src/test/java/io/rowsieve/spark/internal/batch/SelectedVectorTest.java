package io.rowsieve.spark.internal.batch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.junit.jupiter.api.Test;

/** A payload type that no file of the query tests can hold. */
class SelectedVectorTest {
    @Test
    void intervalsComeFromTheSelectedRows() {
        try (OnHeapColumnVector source = new OnHeapColumnVector(3, DataTypes.CalendarIntervalType)) {
            for (int row = 0; row < 3; row++) {
                source.putInterval(row, new CalendarInterval(row, 10 + row, 20L + row));
            }
            SelectedVector selected = new SelectedVector(source);
            selected.show(source, new int[] {1, 2}, 2);
            assertEquals(new CalendarInterval(1, 11, 21), selected.getInterval(0));
            assertEquals(new CalendarInterval(2, 12, 22), selected.getInterval(1));
        }
    }
}

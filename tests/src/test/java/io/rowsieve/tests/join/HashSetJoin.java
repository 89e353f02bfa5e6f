package io.rowsieve.tests.join;

import static io.rowsieve.tests.support.RandomRows.assertSelected;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.RandomRows;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The judge of join filters: SQL's equality over a HashSet. A table is an array of values for each column. */
final class HashSetJoin {
    private final boolean[] nullSafe;
    private final Set<List<Object>> built = new HashSet<>();
    private final Selection selection = new Selection();

    HashSetJoin(boolean... nullSafe) {
        this.nullSafe = nullSafe;
    }

    void add(Object[][] table, boolean[] rows) {
        for (int row = 0; row < rows.length; row++) {
            List<Object> key = keyAt(table, row);
            boolean canMatch = rows[row];
            for (int column = 0; column < key.size(); column++) {
                canMatch &= key.get(column) != null || nullSafe[column];
            }
            if (canMatch) {
                built.add(comparable(key));
            }
        }
    }

    /** No match is lost, an exact filter passes nothing else, and every verdict is the one that the format specifies. */
    void check(JoinFilter filter, Object[][] table, Keys keys, boolean[] rows) {
        assertEquals(built.isEmpty(), filter.isEmpty());
        ReadBack.check(filter, built);
        SpecifiedFilter specified = new SpecifiedFilter(filter.toByteArray());
        filter.mightContain(keys, RandomRows.select(rows, selection));
        boolean[] expected = new boolean[rows.length];
        for (int row = 0; row < rows.length; row++) {
            List<Object> key = keyAt(table, row);
            boolean matches = rows[row] && built.contains(comparable(key));
            assertTrue(!matches || selection.isSelected(row), () -> filter + " lost " + key);
            assertTrue(matches || !selection.isSelected(row) || !filter.isExact(), () -> filter + " passed " + key);
            expected[row] = rows[row] && specified.mightContain(key);
        }
        assertSelected(expected, selection);
    }

    private static List<Object> keyAt(Object[][] table, int row) {
        return Arrays.stream(table).map(column -> column[row]).toList();
    }

    private static List<Object> comparable(List<Object> key) {
        List<Object> values = new ArrayList<>();
        for (Object value : key) {
            if (value instanceof byte[] bytes) {
                values.add(ByteBuffer.wrap(bytes));
            } else if (value instanceof Float || value instanceof Double) {
                // Double.equals makes all NaNs one, but not the zeros.
                values.add(((Number) value).doubleValue() == 0 ? 0.0 : ((Number) value).doubleValue());
            } else if (value instanceof Integer || value instanceof Long) {
                values.add(BigInteger.valueOf(((Number) value).longValue()));
            } else {
                values.add(value);
            }
        }
        return values;
    }
}

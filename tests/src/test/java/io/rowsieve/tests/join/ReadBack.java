package io.rowsieve.tests.join;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.JoinFilter;
import io.rowsieve.KeySummary;
import io.rowsieve.Keys;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Judges what a filter tells of its keys. A value is a BigInteger, a Double, a ByteBuffer or null. */
final class ReadBack {
    private static final Comparator<Object> VALUES = Comparator.nullsFirst((one, other) -> {
        if (one instanceof ByteBuffer bytes) {
            return Arrays.compareUnsigned(bytes.array(), ((ByteBuffer) other).array());
        }
        return one instanceof Double real
                ? real.compareTo((Double) other)
                : ((BigInteger) one).compareTo((BigInteger) other);
    });

    private ReadBack() {}

    static void check(JoinFilter filter, Collection<List<Object>> built) {
        checkKeys(filter, built);
        for (int column = 0; column < filter.keyTypes().size(); column++) {
            int index = column;
            List<Object> values =
                    built.stream().map(key -> key.get(index)).distinct().toList();
            JoinFilter projected = JoinFilter.wrap(filter.column(column).serialized());
            assertTrue(projected.isExact() || !filter.isExact());
            checkKeys(
                    projected,
                    values.stream().map(value -> Arrays.asList(value)).toList());
            checkSummary(filter, column, values);
            checkSummary(projected, 0, values);
        }
    }

    private static void checkKeys(JoinFilter filter, Collection<List<Object>> built) {
        Optional<List<Keys>> keys = filter.keys(built.size());
        assertEquals(filter.isExact(), keys.isPresent());
        if (filter.isExact()) {
            assertEquals(built.size(), filter.distinctKeys().orElseThrow());
            assertTrue(filter.keys(built.size() - 1).isEmpty());
            List<List<Object>> read = IntStream.range(0, built.size())
                    .mapToObj(row -> keys.get().stream()
                            .map(column -> valueOf(column, row))
                            .toList())
                    .toList();
            Comparator<List<Object>> byColumns = (one, other) -> Arrays.compare(one.toArray(), other.toArray(), VALUES);
            assertEquals(built.stream().sorted(byColumns).toList(), read);
        }
    }

    private static void checkSummary(JoinFilter filter, int column, List<Object> values) {
        assertEquals(values.contains(null), filter.matchesNull(column));
        KeySummary summary = filter.summary(column).orElseThrow();
        int count = summary.lows().size();
        assertTrue(count <= 16);
        List<Object> ends = IntStream.range(0, 2 * count)
                .mapToObj(end -> valueOf(end % 2 == 0 ? summary.lows() : summary.highs(), end / 2))
                .toList();
        assertEquals(ends.stream().sorted(VALUES).toList(), ends);
        List<Object> present =
                values.stream().filter(Objects::nonNull).sorted(VALUES).toList();
        for (Object value : present) {
            assertTrue(
                    IntStream.range(0, count)
                            .anyMatch(range -> VALUES.compare(ends.get(2 * range), value) <= 0
                                    && VALUES.compare(value, ends.get(2 * range + 1)) <= 0),
                    () -> value + " is outside " + ends);
        }
        assertEquals(present.isEmpty(), ends.isEmpty());
        if (!present.isEmpty()) {
            assertTight(present.get(0), ends.get(0));
            assertTight(present.get(present.size() - 1), ends.get(ends.size() - 1));
        }
    }

    private static void assertTight(Object key, Object bound) {
        if (!(key instanceof ByteBuffer bytes && bytes.remaining() > 64)) {
            assertEquals(key, bound);
        }
    }

    private static Object valueOf(Keys keys, int row) {
        if (keys.isNull(row)) {
            return null;
        }
        return switch (keys.type()) {
            case BYTES -> ByteBuffer.wrap(keys.getBytes(row));
            case DOUBLE -> keys.getDouble(row);
            case DECIMAL -> keys.getDecimal(row).unscaledValue();
            default -> BigInteger.valueOf(keys.getLong(row));
        };
    }
}

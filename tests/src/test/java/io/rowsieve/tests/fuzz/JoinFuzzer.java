package io.rowsieve.tests.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.tests.join.JoinSamples;
import io.rowsieve.tests.join.SpecifiedFilter;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Join filters and builders. The checksum is made right first, or no change would get past it. */
public final class JoinFuzzer {
    private static final int ROWS = 80;

    private JoinFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        Memory bytes = Memory.wrap(data.length < 8 ? data : SpecifiedFilter.resealed(data.clone()));
        JoinFilter.Builder builder = JoinFilter.builder(Allocator.heap()).maxBytes(256);
        for (int column = 0; data.length >= 64 && column < Math.min(data[11], 64); column++) {
            if (columnAt(data, column) + 2 < data.length && (data[columnAt(data, column) + 2] & 1) != 0) {
                builder.nullSafe(column);
            }
        }
        try {
            builder.merge(bytes);
        } catch (MalformedDataException refused) {
            assertThrows(MalformedDataException.class, () -> JoinFilter.wrap(bytes));
            return;
        }
        JoinFilter opened = JoinFilter.wrap(bytes);
        readBack(opened);
        Keys keys = keysFor(opened, data);
        Selection passed = passing(opened, keys);

        // Whatever was read can be written, and merging drops no key of an exact filter.
        JoinFilter rebuilt = JoinFilter.wrap(builder.build().serialized());
        passed.andNot(passing(rebuilt, keys));
        assertTrue(passed.isEmpty() || !opened.isExact(), "merging lost a key");

        JoinFilter grown = JoinFilter.wrap(builder.add(keys).build().serialized());
        assertTrue(passing(grown, keys).isFull(), "a key was lost");
    }

    public static List<byte[]> seeds() {
        return JoinSamples.all().stream()
                .flatMap(sample -> Stream.of(sample.stored(1), sample.stored(2)))
                .toList();
    }

    /** What a filter lists, it finds. */
    private static void readBack(JoinFilter filter) {
        for (int column = 0; column < filter.keyTypes().size(); column++) {
            JoinFilter projected = JoinFilter.wrap(filter.column(column).serialized());
            assertEquals(
                    filter.summary(column).isPresent(), projected.summary(0).isPresent());
        }
        filter.keys(10_000)
                .filter(columns -> !columns.isEmpty())
                .map(columns -> Keys.of(columns.toArray(Keys[]::new)))
                .ifPresent(
                        keys -> assertEquals(keys.size(), passing(filter, keys).count(), "a listed key is absent"));
    }

    private static int columnAt(byte[] data, int column) {
        return (data[8] == 1 ? 40 : 44) + 3 * column;
    }

    private static Selection passing(JoinFilter filter, Keys keys) {
        Selection rows = new Selection();
        rows.selectAll(keys.size());
        filter.mightContain(keys, rows);
        return rows;
    }

    private static Keys keysFor(JoinFilter filter, byte[] data) {
        long first = filter.min().orElse(0) - 8;
        long[] numbers = LongStream.range(0, ROWS).map(row -> first + row).toArray();
        Memory wide = Allocator.heap().allocate(16 * ROWS);
        wide.copyFrom(0, numbers, 0, ROWS);
        List<Keys.Type> types = filter.keyTypes().isEmpty() ? List.of(Keys.Type.LONG) : filter.keyTypes();
        Keys[] columns = new Keys[types.size()];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = switch (types.get(column)) {
                case DECIMAL -> Keys.decimals(wide, 38, data[columnAt(data, column) + 1]);
                case DOUBLE -> Keys.doubles(wide).slice(0, ROWS);
                case BYTES -> Keys.fixedWidth(wide, 16);
                case HASH -> Keys.hashes(numbers);
                default -> Keys.longs(numbers);
            };
        }
        return Keys.of(columns);
    }
}

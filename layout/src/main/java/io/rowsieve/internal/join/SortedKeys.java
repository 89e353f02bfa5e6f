package io.rowsieve.internal.join;

import io.rowsieve.internal.join.JoinColumn.Kind;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.memory.DoubleRank;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Copies an exact filter's keys to the heap, in ascending order with nulls first. */
public final class SortedKeys {
    private SortedKeys() {}

    /** The null of a single column is among them. */
    public static HeldKeys of(JoinShape shape, ExactForm form) {
        if (form instanceof SetForm set && !shape.codesAreKeys()) {
            IntStream sorted = IntStream.range(0, set.count)
                    .boxed()
                    .sorted(set.keys.order(shape.columns()))
                    .mapToInt(entry -> entry);
            int[] entries = IntStream.concat(shape.hasNull() ? IntStream.of(-1) : IntStream.empty(), sorted)
                    .toArray();
            return keysOf(set.keys.reordered(entries), entries.length);
        }
        int nullCount = shape.hasNull() ? 1 : 0;
        long[] numbers = sortedNumbers(shape, form);
        List<GrowingColumn> columns = shape.columns().stream()
                .map(type -> new GrowingColumn(type.kind() == Kind.BYTES, nullCount + numbers.length, 0))
                .toList();
        if (shape.hasNull()) {
            columns.get(0).setNull(0);
        }
        for (int i = 0; i < numbers.length; i++) {
            columns.get(0).setNumber(nullCount + i, numbers[i], numbers[i] >> 63);
        }
        return keysOf(columns, nullCount + numbers.length);
    }

    private static long[] sortedNumbers(JoinShape shape, ExactForm form) {
        long[] numbers = new long[(int) form.distinctKeys()];
        int[] count = {0};
        form.forEachBatch(batch -> {
            batch.columns().get(0).words().getLongs(0, numbers, count[0], batch.count());
            count[0] += batch.count();
        });
        boolean areFloats = numbers.length > 0 && shape.columns().get(0).kind() == Kind.FLOATING_POINT;
        if (areFloats) {
            Arrays.setAll(numbers, i -> DoubleRank.flip(numbers[i]));
        }
        Arrays.sort(numbers);
        if (areFloats) {
            Arrays.setAll(numbers, i -> DoubleRank.flip(numbers[i]));
        }
        return numbers;
    }

    private static HeldKeys keysOf(List<GrowingColumn> columns, int count) {
        List<HeldColumn> views = columns.stream().map(GrowingColumn::view).toList();
        return new HeldKeys(views, count);
    }
}

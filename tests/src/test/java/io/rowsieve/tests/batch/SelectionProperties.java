package io.rowsieve.tests.batch;

import static io.rowsieve.tests.support.Columns.pick;
import static io.rowsieve.tests.support.RandomRows.assertSelected;
import static io.rowsieve.tests.support.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.Columns;
import io.rowsieve.tests.support.ExpectedBackend;
import io.rowsieve.tests.support.KeyKind;
import io.rowsieve.tests.support.MemoryKind;
import io.rowsieve.tests.support.MemoryScope;
import io.rowsieve.tests.support.RandomRows;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** A selection behaves as an array of booleans does. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class SelectionProperties {
    /** Reused across sizes, so that bits left from a longer batch would show. */
    private final Selection selection = new Selection();

    @Property(tries = 300, seed = "1")
    void anySequenceOfChanges(@ForAll long seed) {
        Random random = new Random(seed);
        boolean[] model = RandomRows.of(random, anySize(random));
        RandomRows.select(model, selection);
        try (MemoryScope scope = new MemoryScope()) {
            for (int step = 0; step < 8; step++) {
                change(model, random, scope);
                assertSelected(model, selection);
                int count = rowIds(model).length;
                assertEquals(count == 0, selection.isEmpty());
                assertEquals(count == model.length, selection.isFull());

                int from = random.nextInt(model.length + 1);
                int next = IntStream.range(from, model.length)
                        .filter(row -> model[row])
                        .findFirst()
                        .orElse(-1);
                assertEquals(next, selection.nextSelected(from));
            }
        }
    }

    @Property(tries = 200, seed = "2")
    void everyOutput(@ForAll long seed) {
        Random random = new Random(seed);
        assertOutputs(RandomRows.of(random, anySize(random)), pick(random, MemoryKind.writable()));
    }

    @Property(tries = 60, seed = "11")
    void everyInput(@ForAll long seed) {
        Random random = new Random(seed);
        boolean[] model = RandomRows.of(random, anySize(random));
        int size = model.length;
        int[] rowIds = rowIds(model);
        byte[] flags = new byte[size];
        BitSet bits = new BitSet();
        bits.set(size, size + 64);
        for (int row : rowIds) {
            flags[row] = (byte) (1 << random.nextInt(8));
            bits.set(row);
        }
        Memory backwards = Memory.wrap(new byte[4 * rowIds.length + 4]);
        for (int i = 0; i < rowIds.length; i++) {
            backwards.setInt(4L * i, rowIds[rowIds.length - 1 - i]);
        }
        Selection others = RandomRows.select(model, new Selection());
        others.invert();
        for (Runnable input : List.<Runnable>of(
                () -> selection.selectRowIds(size, Arrays.copyOf(rowIds, size), rowIds.length),
                () -> selection.selectRowIds(size, backwards, rowIds.length),
                () -> selection.selectBooleans(size, model),
                () -> selection.selectBooleans(size, Memory.wrap(flags)),
                () -> selection.selectBitmap(size, bits.toLongArray()),
                () -> {
                    selection.selectAll(size);
                    selection.andNot(others);
                })) {
            selection.selectAll(size + 100);
            input.run();
            assertSelected(model, selection);
        }
    }

    @Example
    void aBadInputChangesNothing() {
        selection.selectAll(3);
        assertThrows(IndexOutOfBoundsException.class, () -> selection.selectRowIds(5, new int[] {1, 5}, 2));
        assertRefused("3 row ids from 2", () -> selection.selectRowIds(5, new int[2], 3));
        assertRefused("5 booleans from 4", () -> selection.selectBooleans(5, new boolean[4]));
        assertRefused("5 booleans from 4", () -> selection.selectBooleans(5, Memory.wrap(new byte[4])));
        assertRefused("65 bits from 64", () -> selection.selectBitmap(65, new long[1]));
        assertRefused("other selection", () -> selection.andNot(new Selection()));
        assertSelected(RandomRows.all(3), selection);
    }

    @Example
    void everyTailLength() {
        ExpectedBackend.check();
        Random random = new Random(3);
        for (int size = 0; size <= 200; size++) {
            assertOutputs(RandomRows.all(size), MemoryKind.BYTE_ARRAY);
            assertOutputs(RandomRows.of(random, size), MemoryKind.DIRECT_BUFFER);
        }
    }

    @Property(tries = 150, seed = "4")
    void removeNulls(@ForAll KeyKind kind, @ForAll long seed) {
        Random random = new Random(seed);
        try (MemoryScope scope = new MemoryScope()) {
            Columns columns = new Columns(kind, pick(random, MemoryKind.available()), scope, random);
            Object[] values = columns.values(anySize(random));
            boolean[] model = RandomRows.of(random, values.length);
            Keys keys = columns.keys(values);
            RandomRows.select(model, selection).removeNulls(random.nextBoolean() ? keys : keys.sparkRuntimeHashed());
            update(model, row -> model[row] && values[row] != null);
            assertSelected(model, selection);
        }
    }

    @Property(tries = 100, seed = "5")
    void andLookup(@ForAll boolean wideIds, @ForAll long seed) {
        Random random = new Random(seed);
        boolean[] entries = RandomRows.of(random, 1 + random.nextInt(300));
        boolean[] model = RandomRows.of(random, anySize(random));
        boolean[] valid = RandomRows.of(random, model.length);
        int[] ids = new int[model.length];
        // The id of a row that is null or not selected must not be read.
        Arrays.setAll(ids, row -> model[row] && valid[row] ? random.nextInt(entries.length) : random.nextInt());
        Keys idKeys = wideIds ? Keys.longs(Arrays.stream(ids).asLongStream().toArray()) : Keys.ints(ids);

        RandomRows.select(model, selection)
                .andLookup(
                        idKeys.withValidity(Memory.wrap(RandomRows.bitmap(valid, 0, random))),
                        RandomRows.select(entries, new Selection()));
        update(model, row -> model[row] && valid[row] && entries[ids[row]]);
        assertSelected(model, selection);
    }

    private void change(boolean[] model, Random random, MemoryScope scope) {
        int size = model.length;
        boolean[] other = RandomRows.of(random, size);
        int from = random.nextInt(size + 1);
        int to = from + random.nextInt(size - from + 1);
        switch (random.nextInt(9)) {
            case 0 -> {
                selection.and(RandomRows.select(other, new Selection()));
                update(model, row -> model[row] && other[row]);
            }
            case 1 -> {
                selection.or(RandomRows.select(other, new Selection()));
                update(model, row -> model[row] || other[row]);
            }
            case 2 -> {
                selection.invert();
                update(model, row -> !model[row]);
            }
            case 3 -> {
                selection.selectRange(from, to);
                Arrays.fill(model, from, to, true);
            }
            case 4 -> {
                selection.removeRange(from, to);
                Arrays.fill(model, from, to, false);
            }
            case 5 -> {
                int bitOffset = random.nextInt(140);
                byte[] bitmap = RandomRows.bitmap(other, bitOffset, random);
                selection.and(scope.copyOf(pick(random, MemoryKind.available()), bitmap), bitOffset);
                update(model, row -> model[row] && other[row]);
            }
            case 6 -> {
                selection.selectAll(anySize(random));
                selection.copyFrom(RandomRows.select(other, new Selection()));
                update(model, row -> other[row]);
            }
            case 7 -> {
                IntStream.range(0, size).filter(row -> other[row]).forEach(selection::remove);
                update(model, row -> model[row] && !other[row]);
            }
            default -> {
                selection.selectAll(size);
                Arrays.fill(model, true);
            }
        }
    }

    /** Every output is exactly as long as it has to be, so a write past its end would throw. */
    private void assertOutputs(boolean[] model, MemoryKind kind) {
        RandomRows.select(model, selection);
        int size = model.length;
        int[] rowIds = rowIds(model);
        int[] edges = IntStream.rangeClosed(0, size)
                .filter(row -> (row < size && model[row]) != (row > 0 && model[row - 1]))
                .toArray();
        BitSet bits = new BitSet();
        Arrays.stream(rowIds).forEach(bits::set);
        byte[] flags = new byte[size];
        Arrays.stream(rowIds).forEach(row -> flags[row] = 1);

        int[] ints = new int[rowIds.length];
        assertEquals(rowIds.length, selection.toRowIds(ints));
        assertArrayEquals(rowIds, ints);
        assertArrayEquals(rowIds, selection.toRowIds());
        ints = new int[rowIds.length + 20];
        selection.toRowIds(ints);
        assertArrayEquals(Arrays.copyOf(rowIds, ints.length), ints, "the rest of the array");
        ints = new int[edges.length];
        assertEquals(edges.length / 2, selection.toRanges(ints));
        assertArrayEquals(edges, ints);
        boolean[] booleans = RandomRows.all(size);
        selection.toBooleans(booleans);
        assertArrayEquals(model, booleans);
        long[] words = new long[(size + 63) / 64];
        Arrays.fill(words, -1);
        selection.toBitmap(words);
        assertEquals(bits, BitSet.valueOf(words));

        try (MemoryScope scope = new MemoryScope()) {
            BiConsumer<byte[], Consumer<Memory>> assertWrites = (expected, output) -> {
                byte[] stale = new byte[expected.length];
                Arrays.fill(stale, (byte) -1);
                Memory memory = scope.copyOf(kind, stale);
                output.accept(memory);
                assertArrayEquals(expected, memory.toByteArray());
            };
            assertWrites.accept(bytes(rowIds), memory -> assertEquals(rowIds.length, selection.toRowIds(memory)));
            assertWrites.accept(bytes(edges), memory -> assertEquals(edges.length / 2, selection.toRanges(memory)));
            assertWrites.accept(flags, selection::toBooleans);
            assertWrites.accept(Arrays.copyOf(bits.toByteArray(), (size + 7) / 8), selection::toBitmap);
        }
    }

    private static int anySize(Random random) {
        return switch (random.nextInt(6)) {
            case 0 -> random.nextInt(5000);
            case 1 -> 64 * random.nextInt(40);
            default -> random.nextInt(300);
        };
    }

    private static void update(boolean[] model, IntPredicate rule) {
        for (int row = 0; row < model.length; row++) {
            model[row] = rule.test(row);
        }
    }

    private static int[] rowIds(boolean[] model) {
        return IntStream.range(0, model.length).filter(row -> model[row]).toArray();
    }

    private static byte[] bytes(int[] ints) {
        ByteBuffer bytes = ByteBuffer.allocate(4 * ints.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(ints);
        return bytes.array();
    }
}

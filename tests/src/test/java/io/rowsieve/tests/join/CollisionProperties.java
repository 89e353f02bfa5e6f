package io.rowsieve.tests.join;

import static io.rowsieve.tests.support.Columns.pick;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.tests.support.Columns;
import io.rowsieve.tests.support.Decimals;
import io.rowsieve.tests.support.ExpectedBackend;
import io.rowsieve.tests.support.KeyKind;
import io.rowsieve.tests.support.MemoryKind;
import io.rowsieve.tests.support.MemoryScope;
import io.rowsieve.tests.support.RandomRows;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** A set stays exact when its keys, and absent ones, are made to collide. Its bytes do not depend on how it was merged. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class CollisionProperties {
    /** A column of BigIntegers. */
    private static final KeyKind WIDE = null;

    @Example
    void runsOnItsBackend() {
        ExpectedBackend.check();
    }

    @Property(tries = 15, seed = "1")
    void stringsOfOneCode(@ForAll long seed) {
        Random random = new Random(seed);
        Supplier<Object[]> keys = () ->
                new Object[] {Collisions.string(pick(random, List.of(16, 41, 64, 80, 200)), random.nextInt(2), random)};
        check(random, keys, KeyKind.BINARY);
    }

    @Property(tries = 15, seed = "2")
    void integersOfOneWordAndBit(@ForAll long seed) {
        Random random = new Random(seed);
        List<Long> hashes = random.longs(20).boxed().toList();
        check(random, () -> new Object[] {Collisions.withHashLike(pick(random, hashes), random)}, KeyKind.LONG);
    }

    @Property(tries = 15, seed = "3")
    void wideNumbersWithTheCodesOfNarrowOnes(@ForAll long seed) {
        Random random = new Random(seed);
        Supplier<Object[]> keys = () -> {
            long code = random.nextInt(8) * (1L << 40);
            return new Object[] {random.nextInt(3) > 0 ? BigInteger.valueOf(code) : Collisions.wide(code, random)};
        };
        check(random, keys, WIDE);
    }

    @Property(tries = 15, seed = "4")
    void pairsOfOneCode(@ForAll long seed) {
        Random random = new Random(seed);
        KeyKind kind = pick(random, List.of(KeyKind.LONG, KeyKind.DOUBLE, KeyKind.STRING));
        Supplier<Object[]> keys = () -> {
            Object first = random.nextInt(9) == 0 ? null : kind.next(random, 12);
            return new Object[] {first, Collisions.secondOfPair(first, random.nextInt(8))};
        };
        check(random, keys, kind, KeyKind.LONG);
    }

    /** Only the last column tells these apart. */
    @Property(tries = 15, seed = "5")
    void nullsAndValuesOfTheirCode(@ForAll long seed) {
        Random random = new Random(seed);
        long code = Collisions.NULL_CODE;
        Supplier<Object[]> keys = () -> new Object[] {
            pick(random, Arrays.asList(null, code, 0L)),
            pick(
                    random,
                    Arrays.asList(
                            null,
                            BigInteger.valueOf(code),
                            BigInteger.ZERO,
                            Collisions.wide(code, random),
                            Collisions.wide(0, random)))
        };
        check(random, keys, KeyKind.LONG, WIDE);
    }

    private static void check(Random random, Supplier<Object[]> anyKey, KeyKind... kinds) {
        try (MemoryScope scope = new MemoryScope()) {
            boolean[] nullSafe = RandomRows.all(kinds.length);
            HashSetJoin judge = new HashSetJoin(nullSafe);
            List<Object[]> pool = Stream.generate(anyKey).limit(400).toList();
            List<JoinFilter.Builder> parts = new ArrayList<>();
            JoinFilter.Builder whole = newBuilder();
            for (int part = 0; part < 4; part++) {
                Object[][] table = tableOf(pool.subList(0, 200), part == 0 ? 1 + random.nextInt(3) : 150, random);
                judge.add(table, RandomRows.all(table[0].length));
                Keys keys = keysOf(table, kinds, scope, random);
                whole.add(keys);
                parts.add(newBuilder().add(keys));
            }
            Collections.shuffle(parts, random);
            while (parts.size() > 1) {
                JoinFilter.Builder other = parts.remove(0);
                pick(random, parts)
                        .merge(
                                random.nextBoolean()
                                        ? Memory.wrap(other.toByteArray())
                                        : other.build().serialized());
            }
            byte[] bytes = parts.get(0).build().toByteArray();
            assertArrayEquals(whole.build().toByteArray(), bytes);
            assertTrue(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(68) > 0, "no key was spilled");

            JoinFilter filter = JoinFilter.wrap(scope.copyOf(pick(random, MemoryKind.available()), bytes));
            assertEquals("set", filter.form());
            Object[][] probes = tableOf(pool, 1100, random);
            judge.check(filter, probes, keysOf(probes, kinds, scope, random), RandomRows.of(random, 1100));
        }
    }

    private static JoinFilter.Builder newBuilder() {
        return JoinFilter.builder(Allocator.heap()).nullSafe();
    }

    private static Object[][] tableOf(List<Object[]> pool, int size, Random random) {
        Object[][] table = new Object[pool.get(0).length][size];
        for (int row = 0; row < size; row++) {
            Object[] key = pick(random, pool);
            for (int column = 0; column < key.length; column++) {
                table[column][row] = key[column];
            }
        }
        return table;
    }

    private static Keys keysOf(Object[][] table, KeyKind[] kinds, MemoryScope scope, Random random) {
        Keys[] columns = new Keys[table.length];
        Arrays.setAll(
                columns,
                column -> kinds[column] == WIDE
                        ? decimals(table[column])
                        : new Columns(kinds[column], pick(random, MemoryKind.available()), scope, random)
                                .keys(table[column]));
        return Keys.of(columns);
    }

    private static Keys decimals(Object[] values) {
        boolean[] nulls = new boolean[values.length];
        BigInteger[] numbers = new BigInteger[values.length];
        for (int row = 0; row < values.length; row++) {
            nulls[row] = values[row] == null;
            numbers[row] = nulls[row] ? BigInteger.TEN : (BigInteger) values[row];
        }
        return Keys.decimals(Decimals.littleEndian(16, numbers), 38, 0).withNulls(nulls);
    }
}

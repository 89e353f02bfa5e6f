package io.rowsieve.tests.join;

import static io.rowsieve.tests.support.Columns.pick;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.Columns;
import io.rowsieve.tests.support.Decimals;
import io.rowsieve.tests.support.ExpectedBackend;
import io.rowsieve.tests.support.KeyKind;
import io.rowsieve.tests.support.MemoryKind;
import io.rowsieve.tests.support.MemoryScope;
import io.rowsieve.tests.support.RandomRows;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** A join filter keeps the rows that a {@link HashSetJoin} matches, however it was built and wherever its keys lie. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class JoinProperties {
    private static final List<Integer> CAPS = List.of(8, 64, 1024, 8192, 1 << 16, 1 << 20, 32 << 20);

    @Example
    void runsOnItsBackend() {
        ExpectedBackend.check();
    }

    @Property(tries = 200, seed = "1")
    void everyLayoutOfOneOrSeveralColumns(@ForAll long seed) {
        Random random = new Random(seed);
        try (MemoryScope scope = new MemoryScope()) {
            int width = pick(random, List.of(1, 1, 2, 3));
            Columns[] layouts = new Columns[width];
            boolean[] nullSafe = new boolean[width];
            for (int column = 0; column < width; column++) {
                KeyKind kind = pick(random, List.of(KeyKind.values()));
                layouts[column] = new Columns(kind, pick(random, MemoryKind.available()), scope, random);
                nullSafe[column] = random.nextInt(3) == 0;
            }
            HashSetJoin judge = new HashSetJoin(nullSafe);
            JoinFilter.Builder builder = anyBuilder(random, nullSafe);
            Object[][] known = new Object[width][];
            for (int batch = random.nextInt(3); batch >= 0; batch--) {
                int size = anySize(random);
                Arrays.setAll(known, column -> layouts[column].values(size));
                boolean[] rows = anyRows(random, size);
                judge.add(known, rows);
                addSomehow(builder, anyBuilder(random, nullSafe), keysOf(layouts, known, random), rows, random);
            }

            int size = anySize(random);
            Object[][] probes = new Object[width][];
            Arrays.setAll(probes, column -> layouts[column].valuesAmong(known[column], size));
            for (int row = 0; row < size && known[0].length > 0; row += 1 + random.nextInt(3)) {
                int match = random.nextInt(known[0].length);
                for (int column = 0; column < width; column++) {
                    probes[column][row] = known[column][match];
                }
            }
            byte[] bytes = random.nextInt(4) == 0
                    ? builder.toByteArray()
                    : builder.build().toByteArray();
            Memory sent = scope.copyOf(pick(random, MemoryKind.available()), bytes);
            judge.check(JoinFilter.wrap(sent), probes, keysOf(layouts, probes, random), anyRows(random, size));
        }
    }

    /** Batches of close keys whose bounds widen, so that lists become bitmaps and bitmaps become Bloom filters. */
    @Property(tries = 200, seed = "2")
    void rangesAtBothEndsOfLong(@ForAll long seed) {
        Random random = new Random(seed);
        List<Long> centres = List.of(Long.MIN_VALUE, Long.MAX_VALUE, 0L, 1L << 32, random.nextLong());
        long centre = pick(random, centres);
        int direction = pick(random, List.of(-1, 1, 0));
        HashSetJoin judge = new HashSetJoin(false);
        JoinFilter.Builder builder = anyBuilder(random, false);
        long[] all = {};
        for (int batch = random.nextInt(4); batch >= 0; batch--) {
            int span = 1 << random.nextInt(17);
            long[] keys = random.longs(1 + random.nextInt(400), -span, span)
                    .map(step -> centre + (direction == 0 ? step : direction * Math.abs(step)))
                    .toArray();
            judge.add(tableOf(keys), RandomRows.all(keys.length));
            addSomehow(builder, anyBuilder(random, false), Keys.longs(keys), RandomRows.all(keys.length), random);
            all = Stream.of(all, keys).flatMapToLong(Arrays::stream).toArray();
        }
        JoinFilter filter = builder.build();
        LongSummaryStatistics bounds = Arrays.stream(all).summaryStatistics();
        assertEquals(bounds.getMin(), filter.min().orElseThrow());
        assertEquals(bounds.getMax(), filter.max().orElseThrow());

        // An index that was cut to 32 bits, or that wrapped around, would find a key here.
        long[] distances = {1, -1, 64, -64, 1L << 32, 1L << 38, -1L << 38, Long.MIN_VALUE};
        long[] probes = Arrays.stream(all)
                .flatMap(key -> Arrays.stream(new long[] {key, key + distances[random.nextInt(distances.length)]}))
                .toArray();
        judge.check(filter, tableOf(probes), Keys.longs(probes), RandomRows.all(probes.length));
    }

    /** The same numbers in any two types that can hold them. */
    @Property(tries = 100, seed = "3")
    void integersAreEqualByValue(@ForAll IntegerType built, @ForAll IntegerType probed) {
        Random random = new Random(4);
        for (int bits : new int[] {9, 120}) {
            BigInteger[] numbers = IntStream.range(0, 200)
                    .mapToObj(i ->
                            new BigInteger(1 + random.nextInt(bits), random).multiply(BigInteger.valueOf(i % 3 - 1)))
                    .toArray(BigInteger[]::new);
            BigInteger[] keys = built.within(Arrays.stream(numbers).limit(100));
            // Each also with the same low 32 or 64 bits, and other high ones.
            BigInteger[] probes = probed.within(Arrays.stream(numbers)
                    .flatMap(number -> Stream.of(0, 32, 64).map(bit -> bit == 0 ? number : number.flipBit(bit)))
                    .flatMap(number -> Stream.of(number, number.mod(BigInteger.TWO.pow(probed.bits)))));
            HashSetJoin judge = new HashSetJoin(false);
            judge.add(new Object[][] {keys}, RandomRows.all(keys.length));
            JoinFilter filter =
                    JoinFilter.builder(Allocator.heap()).add(built.keysOf(keys)).build();
            assertTrue(filter.isExact());
            judge.check(filter, new Object[][] {probes}, probed.keysOf(probes), RandomRows.all(probes.length));
        }
    }

    @Property(tries = 40, seed = "5")
    void mergedBuildersMakeTheBytesOfOne(@ForAll long seed) {
        Random random = new Random(seed);
        int cap = pick(random, CAPS);
        long[] keys = (random.nextBoolean() ? random.longs(3000) : random.longs(3000, -20_000, 20_000))
                .distinct()
                .toArray();
        JoinFilter.Builder whole = JoinFilter.builder(Allocator.heap()).maxBytes(cap);
        JoinFilter.Builder merged = JoinFilter.builder(Allocator.heap()).maxBytes(cap);
        whole.add(Keys.longs(keys));
        for (int end = keys.length; end > 0; end -= 100) {
            Keys part = Keys.longs(keys).slice(Math.max(0, end - 100), Math.min(end, 100));
            merged.merge(
                    Memory.wrap(JoinFilter.builder(Allocator.heap()).add(part).toByteArray()));
            assertTrue(merged.bytesHeld() <= cap);
        }
        assertArrayEquals(whole.build().toByteArray(), merged.build().toByteArray());
        assertTrue(whole.build().bytesHeld() <= cap);
    }

    enum IntegerType {
        BYTE(8, true),
        UNSIGNED_BYTE(8, false),
        UNSIGNED_SHORT(16, false),
        INT(32, true),
        UNSIGNED_INT(32, false),
        UNSIGNED_INT_AS_LONG(32, false),
        LONG(64, true),
        UNSIGNED_LONG(64, false),
        DECIMAL(126, true);

        final int bits;
        final boolean signed;

        IntegerType(int bits, boolean signed) {
            this.bits = bits;
            this.signed = signed;
        }

        BigInteger[] within(Stream<BigInteger> numbers) {
            return numbers.filter(n -> signed ? n.bitLength() < bits : n.signum() >= 0 && n.bitLength() <= bits)
                    .toArray(BigInteger[]::new);
        }

        Keys keysOf(BigInteger[] numbers) {
            Memory values = Decimals.littleEndian((bits + 7) / 8, numbers);
            return switch (this) {
                case BYTE -> Keys.ints(values.toByteArray());
                case UNSIGNED_BYTE -> Keys.ints(values.toByteArray()).unsigned();
                case UNSIGNED_SHORT -> {
                    short[] shorts = new short[numbers.length];
                    values.asByteBuffer().asShortBuffer().get(shorts);
                    yield Keys.ints(shorts).unsigned();
                }
                case INT -> Keys.ints(values);
                case UNSIGNED_INT -> Keys.ints(values).unsigned();
                case UNSIGNED_INT_AS_LONG -> Keys.ints(values).unsigned().asLongs();
                case LONG -> Keys.longs(values);
                case UNSIGNED_LONG -> Keys.longs(values).unsigned();
                case DECIMAL -> Keys.decimals(values, 38, 0);
            };
        }
    }

    private static JoinFilter.Builder anyBuilder(Random random, boolean... nullSafe) {
        JoinFilter.Builder builder = JoinFilter.builder(Allocator.heap()).maxBytes(pick(random, CAPS));
        IntStream.range(0, nullSafe.length).filter(column -> nullSafe[column]).forEach(builder::nullSafe);
        return builder;
    }

    private static void addSomehow(
            JoinFilter.Builder builder, JoinFilter.Builder other, Keys keys, boolean[] rows, Random random) {
        Selection selection = RandomRows.select(rows, new Selection());
        switch (random.nextInt(5)) {
            case 0 -> builder.merge(other.add(keys, selection));
            case 1 -> builder.merge(Memory.wrap(other.add(keys, selection).toByteArray()));
            case 2 -> builder.merge(other.add(keys, selection).build().serialized());
            default -> builder.add(keys, selection);
        }
        RandomRows.assertSelected(rows, selection);
    }

    /** Several columns are also sliced as one. */
    private static Keys keysOf(Columns[] layouts, Object[][] table, Random random) {
        int size = table[0].length;
        int before = size == 0 ? 0 : random.nextInt(3);
        Keys[] columns = new Keys[table.length];
        for (int column = 0; column < columns.length; column++) {
            Object[] padded = new Object[before + size];
            System.arraycopy(table[column], 0, padded, before, size);
            Arrays.fill(padded, 0, before, size == 0 ? null : table[column][0]);
            columns[column] = layouts[column].keys(padded);
        }
        return Keys.of(columns).slice(before, size);
    }

    private static Object[][] tableOf(long[] keys) {
        return new Object[][] {Arrays.stream(keys).boxed().toArray()};
    }

    private static int anySize(Random random) {
        return random.nextInt(random.nextInt(6) == 0 ? 1500 : 140);
    }

    private static boolean[] anyRows(Random random, int size) {
        return random.nextBoolean() ? RandomRows.all(size) : RandomRows.of(random, size);
    }
}

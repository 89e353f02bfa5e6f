package io.rowsieve.tests.join;

import static io.rowsieve.tests.join.JoinFilterTest.kept;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.tests.support.ChildJvm;
import io.rowsieve.tests.support.RandomRows;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How much a builder holds, ships and allocates, and where its keys stop being few. */
@Tag("once")
class JoinBuilderTest {
    private static final int FEW = 1 << 17;
    private static final int BATCH = 4096;

    @Test
    void fewIntegersAreExactAndOneMoreIsNot() {
        long[] keys = new Random(1).longs(FEW + 1).toArray();
        Keys few = Keys.longs(keys).slice(0, FEW);
        JoinFilter.Builder builder = newBuilder().add(few).add(few).add(few);
        JoinFilter set = JoinFilter.wrap(builder.build().serialized());
        assertEquals("set", set.form());
        assertArrayEquals(IntStream.range(0, FEW).toArray(), kept(set, Keys.longs(keys)));
        assertTrue(set.bytesHeld() <= 13L * FEW);
        assertEquals("bloom", builder.add(Keys.longs(keys)).build().form());
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 32, 1 << 20})
    void aMebibyteOfTextIsExactAndOneByteMoreIsNot(int width) {
        Memory text = Allocator.heap().allocate(1 << 20);
        for (int at = 0; at < text.byteSize(); at += width) {
            text.setInt(at, at);
        }
        Keys keys = Keys.fixedWidth(text, width);
        JoinFilter.Builder builder = newBuilder().add(keys).add(keys);
        JoinFilter set = JoinFilter.wrap(builder.build().serialized());
        assertEquals(keys.size(), set.distinctKeys().orElseThrow());
        assertEquals(keys.size(), kept(set, keys).length);

        Keys more = Keys.copyOf(new String[] {"a"});
        JoinFilter bloom = JoinFilter.wrap(builder.add(more).build().serialized());
        assertEquals("bloom", bloom.form());
        assertEquals(keys.size() + 1, kept(bloom, keys).length + kept(bloom, more).length);
    }

    /** Each step is a little past a limit that the other tests stay under. */
    @Test
    void manyKeysOfEachKindKeepTheirSummaries() {
        Random random = new Random(2);
        Object[][] table = {
            random.longs(70_000)
                    .map(key -> (key % 40) * (1L << 50) + (key >> 30))
                    .boxed()
                    .toArray(),
            random.doubles(70_000, -5, 5).boxed().toArray()
        };
        Keys keys = Keys.of(
                Keys.longs(Arrays.stream(table[0]).mapToLong(key -> (Long) key).toArray()),
                Keys.doubles(
                        Arrays.stream(table[1]).mapToDouble(key -> (Double) key).toArray()));
        HashSetJoin judge = new HashSetJoin(false, false);
        judge.add(table, RandomRows.all(keys.size()));
        JoinFilter filter = JoinFilter.wrap(Memory.wrap(newBuilder().add(keys).toByteArray()));
        assertEquals("bloom", filter.form());
        judge.check(filter, table, keys, RandomRows.all(keys.size()));
    }

    @Test
    void repeatedKeysAreHeldAndShippedOnce() {
        Keys strings = Keys.copyOf(
                IntStream.range(0, 5000).mapToObj(row -> "region-" + row % 10).toArray(String[]::new));
        Keys longs =
                Keys.longs(LongStream.range(0, 5000).map(row -> row % 10 << 40).toArray());
        for (Keys keys : List.of(strings, longs, Keys.of(strings, longs))) {
            JoinFilter.Builder builder = newBuilder();
            IntStream.range(0, 1000).forEach(batch -> builder.add(keys));
            assertTrue(builder.bytesHeld() < 1024, () -> "it holds " + builder.bytesHeld());
            assertTrue(builder.toByteArray().length < 1024);
            assertEquals(10, builder.build().distinctKeys().orElseThrow());
        }
    }

    @Test
    void manyRepeatedKeysAreHeldOnceToo() {
        Keys keys = Keys.longs(new Random(3).longs(200_000).toArray());
        JoinFilter.Builder builder = newBuilder();
        IntStream.range(0, 25).forEach(pass -> builder.add(keys));
        assertTrue(builder.bytesHeld() <= 32L * keys.size());
        assertEquals(64 + 8 * keys.size(), builder.toByteArray().length);
    }

    @ParameterizedTest
    @ValueSource(longs = {2, 8_000_000, 9_000_000, 1L << 40, Long.MAX_VALUE})
    void twoKeysAreSmallAndExactHoweverFarApart(long far) {
        JoinFilter.Builder builder = newBuilder().add(Keys.longs(new long[] {0, far}));
        for (JoinFilter filter : List.of(builder.build(), JoinFilter.wrap(Memory.wrap(builder.toByteArray())))) {
            assertTrue(filter.isExact() && filter.toByteArray().length <= 96, filter::toString);
            assertArrayEquals(new int[] {0, 2}, kept(filter, Keys.longs(new long[] {0, 1, far, far - 1})));
        }
    }

    /** On the scalar backend, since vector loops allocate until they are compiled. */
    @Test
    void theCapBoundsAllThatABuildAllocates() {
        assertTrue(ChildJvm.run(CappedBuilds.class, List.of("-Drowsieve.backend=scalar"))
                .contains("all within"));
    }

    static final class CappedBuilds {
        private CappedBuilds() {}

        public static void main(String[] arguments) {
            buildUnder(1 << 17, Long.MAX_VALUE); // It loads the classes.
            IntStream.of(1 << 17, 1 << 20, 1 << 22).forEach(cap -> buildUnder(cap, 4L * cap));
            System.out.println("all within");
        }
    }

    /** It counts what is garbage by the end too. The filter's own memory is the allocator's, and is checked apart. */
    private static void buildUnder(int cap, long mostBytes) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Random random = new Random(4);
        byte[] text = new byte[12 << 20];
        random.nextBytes(text);
        Keys sparse = Keys.longs(random.longs(1 << 20).toArray());
        List<Keys> kinds = List.of(
                sparse,
                Keys.longs(LongStream.range(0, 1 << 20).map(key -> key * 50).toArray()),
                Keys.longs(random.longs(1 << 20, 0, cap / 20).map(Long::reverse).toArray()),
                Keys.fixedWidth(Memory.wrap(text), 12),
                Keys.of(sparse, sparse));
        for (Keys keys : kinds) {
            List<Keys> batches = IntStream.range(0, keys.size() / BATCH)
                    .mapToObj(batch -> keys.slice(batch * BATCH, BATCH))
                    .toList();
            try (OffHeap offHeap = OffHeap.open()) {
                long before = threads.getCurrentThreadAllocatedBytes();
                JoinFilter.Builder builder = JoinFilter.builder(offHeap).maxBytes(cap);
                for (Keys batch : batches) {
                    assertTrue(builder.add(batch).bytesHeld() <= cap);
                }
                JoinFilter filter = builder.build();
                long allocated = threads.getCurrentThreadAllocatedBytes() - before;
                assertTrue(allocated <= mostBytes, filter + " took " + allocated);
                assertTrue(filter.bytesHeld() <= cap);
                assertEquals(keys.size(), kept(filter, keys).length);
            }
        }
    }

    private static JoinFilter.Builder newBuilder() {
        return JoinFilter.builder(Allocator.heap());
    }
}

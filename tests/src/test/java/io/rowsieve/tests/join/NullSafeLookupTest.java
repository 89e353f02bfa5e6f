package io.rowsieve.tests.join;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.AdaptiveProbe;
import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Probing a dictionary's entries and looking the ids up gives a null id the verdict of a null key. */
class NullSafeLookupTest {
    private static final List<Long> ROWS = Arrays.asList(10L, 11L, null, 12L, 10L);
    private static final Keys ENTRIES = Keys.longs(new long[] {10, 11, 12});
    private static final Keys IDS =
            Keys.ints(new int[] {0, 1, -1, 2, 0}).withNulls(new boolean[] {false, false, true, false, false});

    /** Entries that were selected somehow, and the keys that should be. */
    private record Trial(Selection entries, Predicate<Long> matches) {}

    @Test
    void aNullPassesIfTheJoinIsNullSafeAndHasOne() {
        assertArrayEquals(new int[] {0, 2, 4}, lookUp(probe(filterOf(true, Arrays.asList(10L, null)), ENTRIES)));
        assertArrayEquals(new int[] {2}, lookUp(probe(filterOf(true, Arrays.asList((Long) null)), ENTRIES)));
        assertArrayEquals(new int[] {0, 4}, lookUp(probe(filterOf(true, List.of(10L)), ENTRIES)));
        assertArrayEquals(new int[] {0, 4}, lookUp(probe(filterOf(false, Arrays.asList(10L, null)), ENTRIES)));
    }

    @Test
    void aNullStaysOutWhereItIsNoKey() {
        Selection entries = probe(filterOf(true, Arrays.asList(10L, null)), ENTRIES);
        entries.selectAll(3);
        assertArrayEquals(new int[] {0, 1, 3, 4}, lookUp(entries));
        filterOf(false, List.of(10L)).mightContain(ENTRIES, entries);
        entries.invert();
        assertArrayEquals(new int[] {1, 3}, lookUp(entries));
    }

    @Test
    void aNullIsAKeyOfSparksRuntimeFilter() {
        BloomFilter filter = BloomSpec.of(BloomFormat.SPARK_V2, 100, 0.001).create(Allocator.heap());
        filter.put(keysOf(List.of(11L)).sparkRuntimeHashed());
        assertArrayEquals(new int[] {1}, lookUp(probe(filter, ENTRIES.sparkRuntimeHashed())));
        filter.put(keysOf(Arrays.asList((Long) null)).sparkRuntimeHashed());
        assertArrayEquals(new int[] {1, 2}, lookUp(probe(filter, ENTRIES.sparkRuntimeHashed())));
    }

    @Test
    void aPausedProbeLetsTheNullsThrough() {
        AdaptiveProbe adaptive = AdaptiveProbe.evenIfExact(filterOf(true, Arrays.asList(0L, null)));
        probe(adaptive, Keys.longs(new long[10_000]));
        assertTrue(adaptive.isPaused());
        assertArrayEquals(new int[] {0, 1, 2, 3, 4}, lookUp(probe(adaptive, ENTRIES)));
    }

    @Property(tries = 500, seed = "26")
    void theVerdictFollowsWhateverIsDoneToTheEntries(@ForAll long seed) {
        Random random = new Random(seed);
        Trial trial = randomTrial(random, random.nextInt(4));
        int[] wanted = IntStream.range(0, ROWS.size())
                .filter(row -> trial.matches().test(ROWS.get(row)))
                .toArray();
        assertArrayEquals(wanted, lookUp(trial.entries()));
    }

    private static Trial randomTrial(Random random, int depth) {
        List<Long> build = ROWS.stream().filter(key -> random.nextBoolean()).toList();
        if (depth == 0) {
            return new Trial(probe(filterOf(true, build), ENTRIES), build::contains);
        }
        Trial left = randomTrial(random, depth - 1);
        Trial right = randomTrial(random, depth - 1);
        Selection entries = new Selection();
        entries.copyFrom(left.entries());
        Predicate<Long> matches = left.matches();
        switch (random.nextInt(6)) {
            case 0 -> {
                entries.and(right.entries());
                matches = matches.and(right.matches());
            }
            case 1 -> {
                entries.or(right.entries());
                matches = matches.or(right.matches());
            }
            case 2 -> {
                entries.andNot(right.entries());
                matches = matches.and(right.matches().negate());
            }
            case 3 -> {
                entries.invert();
                matches = matches.negate();
            }
            case 4 -> {
                entries.removeNulls(ENTRIES);
                matches = matches.and(key -> key != null);
            }
            default -> {
                boolean nullSafe = random.nextBoolean();
                filterOf(nullSafe, build).mightContain(ENTRIES, entries);
                matches = matches.and(key -> build.contains(key) && (nullSafe || key != null));
            }
        }
        return new Trial(entries, matches);
    }

    private static JoinFilter filterOf(boolean nullSafe, List<Long> build) {
        JoinFilter.Builder builder = JoinFilter.builder(Allocator.heap());
        return (nullSafe ? builder.nullSafe() : builder).add(keysOf(build)).build();
    }

    private static Keys keysOf(List<Long> keys) {
        long[] values = new long[keys.size()];
        boolean[] isNull = new boolean[keys.size()];
        for (int row = 0; row < values.length; row++) {
            isNull[row] = keys.get(row) == null;
            values[row] = isNull[row] ? 0 : keys.get(row);
        }
        return Keys.longs(values).withNulls(isNull);
    }

    private static Selection probe(KeyFilter filter, Keys keys) {
        Selection rows = new Selection();
        rows.selectAll(keys.size());
        filter.mightContain(keys, rows);
        return rows;
    }

    private static int[] lookUp(Selection entries) {
        Selection rows = new Selection();
        rows.selectAll(IDS.size());
        rows.andLookup(IDS, entries);
        return rows.toRowIds();
    }
}

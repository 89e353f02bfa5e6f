package io.rowsieve.predicate.internal.selection;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

class SurvivorsTest {
    private static final int GROUPS = 12;
    private static final int GROUP_ROWS = 10;
    private static final int ROWS = GROUPS * GROUP_ROWS;
    private static final Skip PRUNED = new Skip(Skip.Reason.BLOOM_FILTER, List.of("x"));

    @Property(tries = 300, seed = "5")
    void combinesAsSetsOfRowsDo(@ForAll long seed) {
        Random random = new Random(seed);
        Skip[] skips = new Skip[GROUPS];
        BitSet wanted = new BitSet();
        List<RowRange> own = new ArrayList<>();
        RoaringBitmap deleted = new RoaringBitmap();
        for (int i = 0; i < 6; i++) {
            skips[random.nextInt(GROUPS)] = PRUNED;
            int start = random.nextInt(ROWS);
            int end = start + random.nextInt(40);
            own.add(new RowRange(start, end));
            wanted.set(start, end);
            long firstDeleted = random.nextInt(ROWS);
            deleted.add(firstDeleted, firstDeleted + random.nextInt(15));
        }
        ByteBuffer serialized = ByteBuffer.allocate(deleted.serializedSizeInBytes());
        deleted.serialize(serialized);
        RowGroups groups = new RowGroups(
                LongStream.rangeClosed(0, GROUPS).map(g -> g * GROUP_ROWS).toArray());

        Findings findings = new Findings(groups, skips.clone());
        findings.divisible.set(0, GROUPS / 2);
        List.of(new RowRange(40, 75), new RowRange(5, 20)).forEach(findings::allMatch);
        FileSelection selection =
                findings.toSelection(0).and(own).without(DeletionVector.wrapRoaring32(Memory.wrap(serialized.array())));

        BitSet live = new BitSet();
        IntStream.range(0, ROWS)
                .filter(row -> skips[row / GROUP_ROWS] == null && wanted.get(row) && !deleted.contains(row))
                .forEach(live::set);
        assertArrayEquals(live.stream().map(row -> row / GROUP_ROWS).distinct().toArray(), selection.keptGroups());
        for (int group = 0; group < GROUPS; group++) {
            boolean unwanted =
                    wanted.get(group * GROUP_ROWS, (group + 1) * GROUP_ROWS).isEmpty();
            Skip.Reason later = unwanted ? Skip.Reason.NOT_SELECTED : Skip.Reason.DELETED;
            Skip.Reason expected = skips[group] != null ? PRUNED.reason() : later;
            selection.skip(group).ifPresent(skip -> assertEquals(expected, skip.reason()));
        }
        BitSet covered = checkRanges(selection, live, wanted);
        checkDeletedRunsAreCut(covered, live, wanted);
        BitSet matching = new BitSet();
        selection.matchingRanges().forEach(range -> matching.set((int) range.start(), (int) range.end()));
        assertArrayEquals(
                covered.stream()
                        .filter(row -> (row >= 5 && row < 20) || (row >= 40 && row < 75))
                        .toArray(),
                matching.stream().toArray());

        int first = random.nextInt(ROWS);
        Selection batch = new Selection();
        batch.selectAll(random.nextInt(ROWS));
        selection.narrow(first, batch);
        for (int row = 0; row < batch.size(); row++) {
            assertEquals(live.get(first + row), batch.isSelected(row));
        }

        long[] positions = random.longs(random.nextInt(ROWS), 0, ROWS + 5).toArray();
        if (random.nextBoolean()) {
            Arrays.sort(positions);
        }
        batch.selectAll(positions.length);
        batch.removeRange(0, positions.length / 4);
        selection.narrow(Keys.longs(positions), batch);
        for (int row = 0; row < positions.length; row++) {
            assertEquals(row >= positions.length / 4 && live.get((int) positions[row]), batch.isSelected(row));
        }
    }

    @Test
    void aBatchOfTheSelectionsOwnRangesLosesNoRow() {
        FileSelection selection =
                wholeFile().and(List.of(new RowRange(0, 10), new RowRange(50, 60), new RowRange(90, 100)));
        int[] positions = IntStream.of(0, 50, 90)
                .flatMap(start -> IntStream.range(start, start + 10))
                .toArray();
        Selection batch = new Selection();
        batch.selectAll(30);
        selection.narrow(Keys.ints(positions), batch);
        assertTrue(batch.isFull());
    }

    @Test
    void badPositionsAreRefusedAndChangeNothing() {
        Selection batch = new Selection();
        batch.selectAll(2);
        for (Keys positions : List.of(
                Keys.longs(new long[] {ROWS, -1}),
                Keys.longs(new long[] {ROWS, 1}).withNulls(new boolean[] {false, true}),
                Keys.longs(new long[3]),
                Keys.doubles(new double[2]))) {
            assertThrows(IllegalArgumentException.class, () -> wholeFile().narrow(positions, batch));
            assertTrue(batch.isFull());
        }
    }

    private static FileSelection wholeFile() {
        return new Findings(new RowGroups(new long[] {0, ROWS}), new Skip[1]).toSelection(0);
    }

    /** A divisible group keeps no four deleted rows in a row, and any other all its wanted rows or none. */
    private static void checkDeletedRunsAreCut(BitSet covered, BitSet live, BitSet wanted) {
        for (int row = 0; row < ROWS / 2 - 3; row++) {
            boolean isRun = covered.get(row, row + 4).cardinality() == 4
                    && live.get(row, row + 4).isEmpty();
            assertFalse(isRun, "from row " + row);
        }
        for (int row = ROWS / 2 + 1; row < ROWS; row++) {
            boolean isOnePart = row % GROUP_ROWS > 0 && wanted.get(row) && wanted.get(row - 1);
            assertFalse(isOnePart && covered.get(row) != covered.get(row - 1), "at row " + row);
        }
    }

    private static BitSet checkRanges(FileSelection selection, BitSet live, BitSet wanted) {
        BitSet covered = new BitSet();
        for (RowRange range : selection.rowRanges()) {
            assertTrue(range.count() > 0 && (covered.isEmpty() || range.start() > covered.length()));
            covered.set((int) range.start(), (int) range.end());
        }
        assertEquals(covered.cardinality(), selection.rowsToRead());
        assertTrue(live.stream().allMatch(covered::get) && covered.stream().allMatch(wanted::get));
        return covered;
    }
}

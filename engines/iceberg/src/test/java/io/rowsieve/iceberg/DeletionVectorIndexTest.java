package io.rowsieve.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.DeletionVector;
import io.rowsieve.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Our index answers, and refuses, as Iceberg's own does. */
class DeletionVectorIndexTest {
    private static final long MAX_POSITION = 9223372030412324864L;
    private static final long[] EDGES = {
        Long.MIN_VALUE, -1, 0, 3, 65_536, 1L << 32, MAX_POSITION, MAX_POSITION + 1, MAX_POSITION + 2, Long.MAX_VALUE
    };

    private final PositionDeleteIndex stock = Deletes.toPositionIndex(CloseableIterable.withNoopClose(LongStream.concat(
                    new Random(7).longs(9000, 0, 100_000), LongStream.range((1L << 32) - 2000, (1L << 32) + 2000))
            .boxed()
            .toList()));
    private final PositionDeleteIndex ours =
            DeletionVectorIndex.wrap(DeletionVector.wrap(Memory.wrap(stock.serialize())));

    @Test
    void scansJumpsAndThreadsGetIcebergsAnswers() {
        IntStream.range(0, 4).parallel().forEach(seed -> {
            Random random = new Random(seed);
            for (int scan = 0; scan < 100; scan++) {
                long start = random.nextBoolean() ? random.nextInt(100_000) : (1L << 32) - random.nextInt(4000);
                long end = start + (random.nextBoolean() ? 2 : random.nextInt(5000));
                for (long position = start; position < end; position++) {
                    assertEquals(stock.isDeleted(position), ours.isDeleted(position));
                }
            }
        });
    }

    @Tag("newest-iceberg") // The others have no forEachInRange to compare with.
    @Test
    void edgePositionsAndRangesGetIcebergsAnswersOrErrors() {
        for (long start : EDGES) {
            assertEquals(outcome(() -> stock.isDeleted(start)), outcome(() -> ours.isDeleted(start)));
            for (long end : EDGES) {
                assertEquals(
                        outcome(() -> walk(stock, start, end)),
                        outcome(() -> walk(ours, start, end)),
                        start + " to " + end);
            }
        }
    }

    @Test
    void wholeSetsAreTheSame() {
        List<Long> positions = new ArrayList<>();
        ours.forEach(positions::add);
        List<Long> expected = new ArrayList<>();
        stock.forEach(expected::add);
        assertEquals(expected, positions);
        assertEquals(stock.cardinality(), ours.cardinality());
        assertEquals(stock.serialize(), ours.serialize());
        assertFalse(ours.isEmpty());
        assertTrue(DeletionVectorIndex.wrap(DeletionVector.empty()).isEmpty());
    }

    @Test
    void itIsReadOnly() {
        assertThrows(UnsupportedOperationException.class, () -> ours.delete(1));
        assertThrows(UnsupportedOperationException.class, () -> ours.delete(1, 2));
        assertThrows(UnsupportedOperationException.class, () -> ours.merge(stock));
    }

    private static List<Long> walk(PositionDeleteIndex index, long start, long end) {
        List<Long> positions = new ArrayList<>();
        index.forEachInRange(start, end, positions::add);
        return positions;
    }

    private static Object outcome(Supplier<Object> call) {
        try {
            return call.get();
        } catch (IllegalArgumentException e) {
            return IllegalArgumentException.class;
        }
    }
}

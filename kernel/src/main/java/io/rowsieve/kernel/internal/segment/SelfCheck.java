package io.rowsieve.kernel.internal.segment;

import static io.rowsieve.internal.keys.Validity.NO_NULLS;

import io.rowsieve.BloomFormat;
import io.rowsieve.Keys;
import io.rowsieve.fallback.BufferBytes;
import io.rowsieve.internal.batch.BloomPipeline;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.join.JoinColumn;
import io.rowsieve.internal.join.JoinImage;
import io.rowsieve.internal.join.JoinProbe;
import io.rowsieve.internal.join.ProbedForm;
import io.rowsieve.internal.join.build.KeyCollector;
import io.rowsieve.internal.keys.BinaryColumn;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.FixedColumn;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.keys.TupleColumn;
import io.rowsieve.internal.keys.TupleColumn.Part;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.MaskLanes;
import io.rowsieve.internal.memory.Masks;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Runs every loop on a few keys, so that a JDK whose Vector API has changed falls back before it can lose a row. */
final class SelfCheck {
    private static final int ROWS = 128;
    private static final int KEY_BYTES = 47;

    private SelfCheck() {}

    static boolean agree(Lanes candidate, Lanes trusted) {
        try {
            return Arrays.deepEquals(resultsOf(candidate), resultsOf(trusted));
        } catch (RuntimeException changedBehaviour) {
            return false;
        }
    }

    private static Object[] resultsOf(Lanes lanes) {
        Random random = new Random(1);
        long[] values = random.longs(ROWS).toArray();
        Numbers numbers = new Numbers.Longs(values);
        byte[] text = new byte[ROWS * KEY_BYTES];
        random.nextBytes(text);
        Column longs = new FixedColumn(Keys.Type.LONG, numbers, NO_NULLS);
        Column ints = new FixedColumn(Keys.Type.INT, numbers, NO_NULLS);
        Column strings = new BinaryColumn(
                new Numbers.Multiples(KEY_BYTES), null, BufferBytes.of(text, 0, text.length), NO_NULLS);
        List<Object> results = new ArrayList<>();
        try (Arena arena = Arena.ofConfined()) {
            Bytes offHeapKeys = new NativeBytes(arena.allocateFrom(ValueLayout.JAVA_LONG, values));
            Column offHeapLongs =
                    new FixedColumn(Keys.Type.LONG, new Numbers.Stored(offHeapKeys, Long.BYTES, true), NO_NULLS);
            exercise(lanes, BloomFormat.SPARK_V2, offHeapLongs, new NativeBytes(arena.allocate(256)), results);
            exercise(lanes, BloomFormat.SPARK_V2, strings, new NativeBytes(arena.allocate(288)), results);
            exercise(lanes, BloomFormat.ORC, longs, new NativeBytes(arena.allocate(288)), results);
            exercise(lanes, BloomFormat.ORC, strings, new NativeBytes(arena.allocate(288)), results);
            exercise(lanes, BloomFormat.PARQUET, strings, new NativeBytes(arena.allocate(288)), results);
            exercise(lanes, BloomFormat.PARQUET, offHeapLongs, new NativeBytes(arena.allocate(288)), results);
            exercise(lanes, BloomFormat.PARQUET, ints, BufferBytes.of(new byte[288], 0, 288), results);
            Column tuples = new TupleColumn(List.of(new Part(strings, 0), new Part(longs, 0)));
            exerciseJoin(lanes, offHeapLongs, false, arena, results);
            exerciseJoin(lanes, tuples, false, arena, results);
            exerciseJoin(lanes, tuples, true, arena, results);
            for (long step : new long[] {3, 1L << 40}) {
                Column multiples = new FixedColumn(Keys.Type.LONG, new Numbers.Multiples(step), NO_NULLS);
                exerciseJoin(lanes, multiples, false, arena, results);
            }
        }
        results.add(markedRows(lanes.masks()));
        return results.toArray();
    }

    private static int[] markedRows(MaskLanes lanes) {
        char[] values = new char[ROWS];
        for (int i = 0; i < ROWS; i++) {
            values[i] = (char) (3 * i);
        }
        long[] mask = new long[Masks.wordsFor(3 * ROWS)];
        int[] rowIds = new int[lanes.markValues(values, ROWS, 0, 2 * ROWS, mask, 5, new byte[4 * ROWS])];
        lanes.toRowIds(mask, 0, mask.length, rowIds.length, rowIds);
        return rowIds;
    }

    /** Puts every other key, probes them all, and adds the bits and the verdicts to the results. */
    private static void exercise(Lanes lanes, BloomFormat format, Column keys, Bytes bits, List<Object> results) {
        BloomPipeline pipeline = new BloomPipeline(new FilterShape(format, bits.size() * Byte.SIZE, 2, 0), bits);
        Scratch scratch = new Scratch();
        long[] mask = new long[Masks.wordsFor(ROWS)];
        Arrays.fill(mask, 0x5555555555555555L);
        pipeline.put(lanes, scratch, keys, 0, ROWS, mask, false);
        Arrays.fill(mask, -1L);
        pipeline.probe(lanes, scratch, keys, 0, ROWS, mask);
        byte[] stored = new byte[(int) bits.size()];
        bits.getBytes(0, stored, 0, stored.length);
        results.add(stored);
        results.add(mask);
    }

    /** The cap is too small for a set unless {@code mayBeSet}. */
    private static void exerciseJoin(Lanes lanes, Column keys, boolean mayBeSet, Arena arena, List<Object> results) {
        KeyCollector built = new KeyCollector(JoinColumn.of(keys, 0), mayBeSet ? KeyCollector.DEFAULT_MAX_WORDS : ROWS);
        Scratch scratch = new Scratch();
        long[] mask = new long[Masks.wordsFor(ROWS)];
        Arrays.fill(mask, 0x5555555555555555L);
        built.add(lanes, scratch, keys, 0, ROWS, mask);
        JoinImage filter = built.writeFilter(size -> new NativeBytes(arena.allocate(size)));
        Arrays.fill(mask, -1L);
        new JoinProbe(filter.shape(), (ProbedForm) filter.form()).probe(lanes, scratch, keys, 0, ROWS, mask);
        results.add(filter.all().crc32());
        results.add(mask);
    }
}

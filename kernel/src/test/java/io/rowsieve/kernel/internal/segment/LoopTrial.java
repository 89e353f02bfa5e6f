package io.rowsieve.kernel.internal.segment;

import static java.util.Map.entry;

import io.rowsieve.BloomFormat;
import io.rowsieve.fallback.BufferBytes;
import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Runs one loop on seeded input, over stale scratch arrays, and collects all that the loop promises. */
final class LoopTrial {
    static final Map<String, Consumer<LoopTrial>> BY_LOOP = new TreeMap<>(Map.ofEntries(
            entry("split", LoopTrial::split),
            entry("murmurLongs", LoopTrial::murmurLongs),
            entry("murmurBytes", LoopTrial::murmurBytes),
            entry("orcHashBytes", LoopTrial::orcHashBytes),
            entry("xxHashBytes", LoopTrial::xxHashBytes),
            entry("orcHashLongs", LoopTrial::orcHashLongs),
            entry("xxHashLongs", LoopTrial::xxHashLongs),
            entry("xxHashInts", LoopTrial::xxHashInts),
            entry("loadAndMurmur", LoopTrial::loadAndMurmur),
            entry("loadAndOrcHash", LoopTrial::loadAndOrcHash),
            entry("loadAndXxHash", LoopTrial::loadAndXxHash),
            entry("startV2", trial -> trial.positions(BloomFormat.SPARK_V2)),
            entry("nextPositions", trial -> trial.positions(BloomFormat.ORC)),
            entry("probePositions", LoopTrial::probePositions),
            entry("probeBlocks", LoopTrial::probeBlocks),
            entry("putBlocks", LoopTrial::putBlocks),
            entry("sumBlocks", LoopTrial::sumBlocks),
            entry("chainCodes", LoopTrial::chainCodes),
            entry("testBounds", LoopTrial::testBounds),
            entry("probeBitmap", LoopTrial::probeBitmap),
            entry("probeWords", LoopTrial::probeWords),
            entry("findEntries", LoopTrial::findEntries),
            entry("markEqual", LoopTrial::markEqual),
            entry("areSurelyHeld", LoopTrial::areSurelyHeld),
            entry("keepWhere", LoopTrial::keepWhere),
            entry("toRowIds", LoopTrial::toRowIds),
            entry("markValues", LoopTrial::markValues),
            entry("markWords", LoopTrial::markWords)));

    /** A power of two, a size below the float division's range, and one within it. */
    private static final long[] BIT_SIZES = {2048, 192, 2112};

    private static final double[] DENSITIES = {0.02, 0.5, 0.99, 1};
    private static final int BLOCKS = 9;

    private final Lanes lanes;
    private final Random random;
    private final int count;
    private final Chunk chunk = new Chunk();
    private final List<Object> results = new ArrayList<>();

    LoopTrial(Lanes lanes, Random random, int count) {
        this.lanes = lanes;
        this.random = random;
        this.count = count;
        chunk.count = count;
        Arrays.setAll(chunk.values, slot -> random.nextLong());
        Arrays.setAll(chunk.alive, word -> random.nextLong());
        for (int[] stale : List.of(chunk.sums, chunk.steps, chunk.positions, chunk.fetched)) {
            Arrays.setAll(stale, slot -> random.nextInt());
        }
    }

    Object[] run(Consumer<LoopTrial> loop) {
        loop.accept(this);
        if (results.isEmpty()) {
            throw new AssertionError("nothing to compare");
        }
        return results.toArray();
    }

    private void split() {
        lanes.split(chunk.values, chunk.sums, chunk.steps, count);
        keep(chunk.sums, chunk.steps);
    }

    private void murmurLongs() {
        lanes.murmurLongs(chunk, random.nextInt());
        keep(chunk.sums, chunk.steps);
    }

    private void murmurBytes() {
        for (ByteKeys keys : byteKeys()) {
            lanes.murmurBytes(keys, random.nextInt());
            keep(keys.firsts, keys.seconds);
        }
    }

    private void orcHashBytes() {
        for (ByteKeys keys : byteKeys()) {
            lanes.orcHashBytes(keys);
            results.add(Arrays.copyOf(keys.hashes, count));
        }
    }

    private void xxHashBytes() {
        for (ByteKeys keys : byteKeys()) {
            lanes.xxHashBytes(keys, random.nextLong());
            results.add(Arrays.copyOf(keys.hashes, count));
        }
    }

    /** A group of mixed lengths, and one of a single length. */
    private List<ByteKeys> byteKeys() {
        ByteKeys mixed = new ByteKeys();
        ByteKeys same = new ByteKeys();
        Arrays.setAll(mixed.lengths, i -> random.nextInt(i % 50 == 49 ? 200 : 44));
        Arrays.fill(same.lengths, random.nextInt(70));
        for (ByteKeys keys : List.of(mixed, same)) {
            keys.count = count;
            keys.text = new byte[1000];
            random.nextBytes(keys.text);
            Arrays.setAll(keys.starts, i -> random.nextInt(700));
            keys.summarizeLengths();
        }
        return List.of(mixed, same);
    }

    private void orcHashLongs() {
        lanes.orcHashLongs(chunk.values, count);
        keepValues();
    }

    private void xxHashLongs() {
        lanes.xxHashLongs(chunk.values, random.nextLong(), count);
        keepValues();
    }

    private void xxHashInts() {
        lanes.xxHashInts(chunk.values, random.nextLong(), count);
        keepValues();
    }

    private void loadAndMurmur() {
        lanes.loadAndMurmur(nativeLongs(), 1, chunk, random.nextInt());
        keep(chunk.sums, chunk.steps);
    }

    private void loadAndOrcHash() {
        lanes.loadAndOrcHash(nativeLongs(), 1, chunk);
        keepValues();
    }

    private void loadAndXxHash() {
        lanes.loadAndXxHash(nativeLongs(), 1, chunk, random.nextLong());
        keepValues();
    }

    /** Twins may hold a sum in different forms, so the start is judged by the positions that follow. */
    private void positions(BloomFormat format) {
        for (long bitSize : BIT_SIZES) {
            FilterShape shape = start(format, bitSize, 2);
            for (int round = 0; round < shape.hashCount(); round++) {
                lanes.nextPositions(shape, chunk.sums, chunk.steps, chunk.positions, count);
                keep(chunk.positions);
            }
        }
    }

    private void probePositions() {
        for (BloomFormat format : List.of(BloomFormat.SPARK_V1, BloomFormat.SPARK_V2)) {
            long bitSize = BIT_SIZES[random.nextInt(BIT_SIZES.length)];
            // So many rows fail each round that they are packed away, and yet some pass all five.
            byte[] bits = bits((int) bitSize / Byte.SIZE, 0.7);
            lanes.probePositions(start(format, bitSize, 5), inNativeMemory(bits), chunk);
            keepVerdicts();
        }
    }

    private void probeBlocks() {
        for (Bytes bits : inEachMemory(bits(BLOCKS * 32, 0.92))) {
            lanes.probeBlocks(bits, BLOCKS, chunk);
            keepVerdicts();
        }
    }

    private void putBlocks() {
        // Roomy, so that no wrong bit hides behind a right one.
        for (Bytes bits : inEachMemory(new byte[count * 32])) {
            lanes.putBlocks(bits, count, chunk);
            byte[] stored = new byte[(int) bits.size()];
            bits.getBytes(0, stored, 0, stored.length);
            results.add(stored);
        }
    }

    private void sumBlocks() {
        for (ByteKeys keys : byteKeys()) {
            lanes.sumBlocks(keys);
            for (int i = 0; i < count; i++) {
                keys.hashes[i] = keys.lengths[i] > 64 ? 0 : keys.hashes[i];
            }
            results.add(Arrays.copyOf(keys.hashes, count));
        }
    }

    private void chainCodes() {
        lanes.chainCodes(random.longs(Chunk.ROWS).toArray(), chunk.values, count);
        keepValues();
    }

    private void testBounds() {
        long min = keysAround(20);
        // The longer ranges wrap around, and the last holds every long.
        for (long span : new long[] {0, 19, Long.MAX_VALUE, Long.MIN_VALUE, -20, -1}) {
            lanes.testBounds(chunk, min, min + span);
            System.arraycopy(chunk.verdicts, 0, chunk.alive, 0, chunk.alive.length);
            keepVerdicts();
        }
    }

    private void probeBitmap() {
        for (Bytes words : inEachMemory(Arrays.copyOf(bits(5 * Long.BYTES, 0.5), 6 * Long.BYTES))) {
            lanes.probeBitmap(words, keysAround(5 * Long.SIZE) >> 6, chunk);
            keepVerdicts();
        }
    }

    private void probeWords() {
        for (Bytes words : inEachMemory(bits(8 * Long.BYTES, 0.8))) {
            Arrays.setAll(chunk.values, slot -> random.nextLong());
            lanes.probeWords(words, 3, chunk);
            keepVerdicts();
        }
    }

    private void findEntries() {
        for (Bytes directory : inEachMemory(bits(8 * Long.BYTES, 0.5))) {
            long[] entries = random.longs(Chunk.ROWS).toArray();
            lanes.findEntries(directory, 3, chunk, entries);
            results.add(Arrays.copyOf(entries, count));
            results.add(Arrays.copyOf(chunk.pairs, count));
            keepValues();
        }
    }

    private void markEqual() {
        Arrays.setAll(chunk.pairs, slot -> chunk.values[slot] ^ (long) random.nextInt(2) << random.nextInt(64));
        lanes.markEqual(chunk.values, chunk.pairs, chunk.alive, count);
        keepVerdicts();
    }

    /** The held text is the group's, with one byte changed, which may lie just within a key or just past it. */
    private void areSurelyHeld() {
        ByteKeys group = byteKeys().get(random.nextInt(2));
        int[] keys = IntStream.range(0, count).map(key -> key + 5).toArray();
        long[] places = new long[count];
        Arrays.setAll(places, key -> HeldColumn.placeOf(group.starts[key], group.lengths[key] + random.nextInt(9) / 8));
        for (int key = 0; key < count; key += 1 + count / 8) {
            byte[] held = group.text.clone();
            held[Math.max(0, group.starts[key] + group.lengths[key] - random.nextInt(2))] ^= 1;
            for (Bytes text : inEachMemory(held)) {
                results.add(lanes.areSurelyHeld(group, 5, keys, places, key, key + 1, text));
                results.add(lanes.areSurelyHeld(group, 5, keys, places, key / 2, key, text));
            }
        }
    }

    /** Puts most values in and around a range, which may end where longs do, and returns its start. */
    private long keysAround(int length) {
        long[] starts = {Long.MIN_VALUE, Long.MAX_VALUE - length + 1, -64, random.nextLong()};
        long start = starts[random.nextInt(starts.length)];
        Arrays.setAll(
                chunk.values,
                slot -> slot % 7 == 6 ? random.nextLong() : start + random.nextInt(2 * length) - length / 2);
        return start;
    }

    private void keepWhere() {
        for (double density : DENSITIES) {
            long[] mask = mask(density);
            results.add(lanes.masks().keepWhere(mask, 1, mask.length, chunk.alive));
            results.add(mask);
        }
    }

    private void toRowIds() {
        for (double density : DENSITIES) {
            long[] mask = mask(density);
            int selected = Masks.count(mask, 1, mask.length);
            for (int spare : new int[] {0, 20}) {
                int[] rowIds = random.ints(selected + spare).toArray();
                lanes.masks().toRowIds(mask, 1, mask.length, selected, rowIds);
                results.add(rowIds);
            }
        }
    }

    private void markValues() {
        byte[] flags = new byte[4096];
        for (int widestGap : new int[] {5, 150}) {
            // Past 32,767, where a short turns negative.
            int from = 32_700;
            char[] values = new char[256];
            for (int i = 0, value = from; i < values.length; i++, value += 1 + random.nextInt(widestGap)) {
                values[i] = (char) value;
            }
            long[] mask = new long[256];
            int to = from + count * widestGap / 2;
            results.add(lanes.masks().markValues(values, count, from, to, mask, random.nextInt(100), flags));
            results.add(mask);
        }
        results.add(flags);
    }

    private void markWords() {
        long[] mask = mask(0.02);
        lanes.masks().markWords(chunk.values, random.nextInt(128), mask, 1, mask.length - 1);
        results.add(mask);
    }

    private FilterShape start(BloomFormat format, long bitSize, int hashCount) {
        FilterShape shape = new FilterShape(format, bitSize, hashCount, 0);
        Arrays.setAll(chunk.sums, slot -> random.nextInt());
        Arrays.setAll(chunk.steps, slot -> random.nextInt());
        results.add(!shape.hasWideSums() || lanes.startV2(shape, chunk));
        return shape;
    }

    /** Makes the chunk the first rows of a batch, and returns a column that ends with them. */
    private Numbers nativeLongs() {
        long[] all = new long[Masks.wordsFor(count)];
        Masks.fill(all, count);
        chunk.advance(all, count, lanes);
        byte[] keys = new byte[(1 + count) * Long.BYTES];
        random.nextBytes(keys);
        return new Numbers.Stored(inNativeMemory(keys), Long.BYTES, true);
    }

    /** A word that the loop is told to pass over, and then the rows. */
    private long[] mask(double density) {
        long[] mask = new long[1 + Masks.wordsFor(count)];
        for (int bit = 0; bit < Long.SIZE + count; bit++) {
            mask[bit / Long.SIZE] |= (random.nextDouble() < density ? 1L : 0L) << bit;
        }
        return mask;
    }

    private byte[] bits(int byteCount, double density) {
        byte[] bits = new byte[byteCount];
        for (int bit = 0; bit < byteCount * Byte.SIZE; bit++) {
            bits[bit / Byte.SIZE] |= (byte) ((random.nextDouble() < density ? 1 : 0) << bit % Byte.SIZE);
        }
        return bits;
    }

    private static List<Bytes> inEachMemory(byte[] content) {
        byte[] array = ByteBuffer.allocate(3 + content.length).put(3, content).array();
        return List.of(
                inNativeMemory(content),
                BufferBytes.of(array, 3, content.length),
                BufferBytes.of(ByteBuffer.allocateDirect(content.length).put(0, content)));
    }

    private static Bytes inNativeMemory(byte[] content) {
        MemorySegment segment = Arena.ofAuto().allocateFrom(ValueLayout.JAVA_BYTE, content);
        return SegmentStorage.bytesOf(segment);
    }

    private void keep(int[]... outputs) {
        for (int[] output : outputs) {
            results.add(Arrays.copyOf(output, count));
        }
    }

    private void keepValues() {
        results.add(Arrays.copyOf(chunk.values, count));
    }

    private void keepVerdicts() {
        boolean[] verdicts = new boolean[count];
        for (int slot = 0; slot < count; slot++) {
            verdicts[slot] = Masks.get(chunk.alive, slot);
        }
        results.add(verdicts);
    }
}

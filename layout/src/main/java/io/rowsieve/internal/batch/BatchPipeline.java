package io.rowsieve.internal.batch;

import io.rowsieve.internal.Pipeline;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.hash.XxHash64;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.Column.Dictionary;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;

/**
 * Deals with a batch's nulls and dictionary, and hands the plain keys that remain to {@link FlatPipeline}. It works on
 * copies of the caller's mask, so a call that fails leaves that as it was.
 */
public final class BatchPipeline implements Pipeline {
    private final Lanes lanes;
    private final Chunk chunk = new Chunk();
    private final ChunkHasher hasher = new ChunkHasher(chunk);
    private final FlatPipeline flat;
    private final NullSplit rows = new NullSplit();
    private final NullSplit entries = new NullSplit();

    public BatchPipeline(Lanes lanes) {
        this.lanes = lanes;
        this.flat = new FlatPipeline(lanes, chunk, hasher);
    }

    @Override
    public void probe(FilterShape shape, Bytes bits, Column keys, int first, int size, long[] mask) {
        if (size < FlatPipeline.MIN_STAGED_ROWS
                && keys.source() == null
                && keys.validity() == null
                && !keys.runtimeHashed()) {
            mask[0] = probeFew(shape, bits, keys, first, mask[0]);
            return;
        }
        rows.split(keys, first, size, mask);
        if (keys.source() instanceof Dictionary dictionary) {
            splitUsedEntries(keys, dictionary, first, size);
            flat.probe(shape, bits, dictionary.entries(), dictionary.first(), dictionary.size(), entries.values, false);
            restorePassingNulls(entries, shape, bits);
            keepRowsOf(entries.values, dictionary.size(), keys, first, size);
        } else {
            flat.probe(shape, bits, keys, first, size, rows.values, false);
        }
        restorePassingNulls(rows, shape, bits);
        rows.copyTo(mask);
    }

    @Override
    public boolean probeAny(FilterShape shape, Bytes bits, Column keys, int first, int size, long[] mask) {
        rows.split(keys, first, size, mask);
        boolean any;
        if (keys.source() instanceof Dictionary dictionary) {
            splitUsedEntries(keys, dictionary, first, size);
            any = flat.probe(
                            shape,
                            bits,
                            dictionary.entries(),
                            dictionary.first(),
                            dictionary.size(),
                            entries.values,
                            true)
                    || nullsPass(entries, shape, bits);
        } else {
            any = flat.probe(shape, bits, keys, first, size, rows.values, true);
        }
        return any || nullsPass(rows, shape, bits);
    }

    @Override
    public void put(FilterShape shape, Bytes bits, Column keys, int first, int size, long[] mask, boolean shared) {
        rows.split(keys, first, size, mask);
        boolean putsNull = rows.hasNullKeys;
        if (keys.source() instanceof Dictionary dictionary) {
            splitUsedEntries(keys, dictionary, first, size);
            putsNull |= entries.hasNullKeys;
            flat.put(shape, bits, dictionary.entries(), dictionary.first(), dictionary.size(), entries.values, shared);
        } else {
            flat.put(shape, bits, keys, first, size, rows.values, shared);
        }
        if (putsNull) {
            synchronized (bits) {
                shape.put(bits, nullHash(shape));
            }
        }
    }

    @Override
    public void hash(FilterShape shape, Column keys, int first, int size, long[] mask, long[] hashes) {
        rows.split(keys, first, size, mask);
        Arrays.fill(hashes, nullHash(shape));
        if (keys.source() instanceof Dictionary dictionary) {
            splitUsedEntries(keys, dictionary, first, size);
            long[] entryHashes = new long[dictionary.size()];
            Arrays.fill(entryHashes, nullHash(shape));
            flat.hash(shape, dictionary.entries(), dictionary.first(), dictionary.size(), entries.values, entryHashes);
            chunk.rewind();
            while (nextIds(keys, first, size, dictionary.size())) {
                for (int slot = 0; slot < chunk.count; slot++) {
                    hashes[chunk.row(slot)] = entryHashes[(int) chunk.values[slot]];
                }
            }
            entries.restoreNullKeys();
            keepRowsOf(entries.values, dictionary.size(), keys, first, size);
        } else {
            flat.hash(shape, keys, first, size, rows.values, hashes);
        }
        rows.restoreNullKeys();
        rows.copyTo(mask);
    }

    @Override
    public void lookUp(Column ids, int first, int size, long[] mask, long[] selectedEntries, int entryCount) {
        rows.split(ids, first, size, mask);
        keepRowsOf(selectedEntries, entryCount, ids, first, size);
        rows.copyTo(mask);
    }

    @Override
    public void removeNullEntries(Column keys, Dictionary dictionary, int first, int size, long[] mask) {
        rows.split(keys, first, size, mask);
        splitUsedEntries(keys, dictionary, first, size);
        keepRowsOf(entries.values, dictionary.size(), keys, first, size);
        rows.copyTo(mask);
    }

    @Override
    public long bytesHeld() {
        return chunk.bytesHeld() + hasher.bytesHeld() + rows.bytesHeld() + entries.bytesHeld();
    }

    /** Setting up a chunk costs as much as probing five keys, so a batch of a few plain numbers does without. */
    private static long probeFew(FilterShape shape, Bytes bits, Column keys, int first, long selected) {
        long passed = 0;
        for (long rest = selected; rest != 0; rest &= rest - 1) {
            int row = Long.numberOfTrailingZeros(rest);
            long hash = shape.hashNumber(keys.kind(), keys.numbers().get(first + row));
            passed |= (shape.mightContain(bits, hash) ? 1L : 0L) << row;
        }
        return passed;
    }

    private void splitUsedEntries(Column ids, Dictionary dictionary, int first, int size) {
        long[] used = entries.clear(dictionary.size());
        chunk.rewind();
        while (nextIds(ids, first, size, dictionary.size())) {
            for (int slot = 0; slot < chunk.count; slot++) {
                long id = chunk.values[slot];
                used[(int) (id >>> 6)] |= 1L << id;
            }
        }
        entries.split(dictionary.entries(), dictionary.first(), dictionary.size(), used);
    }

    private void keepRowsOf(long[] selectedEntries, int entryCount, Column ids, int first, int size) {
        chunk.rewind();
        while (nextIds(ids, first, size, entryCount)) {
            for (int from = 0; from < chunk.count; from += Long.SIZE) {
                long passed = 0;
                for (int slot = from; slot < Math.min(from + Long.SIZE, chunk.count); slot++) {
                    long id = chunk.values[slot];
                    passed |= (selectedEntries[(int) (id >>> 6)] >>> id & 1) << slot;
                }
                chunk.alive[from >>> 6] = passed;
            }
            lanes.masks().keepWhere(rows.values, chunk.fromWord, chunk.toWord, chunk.alive);
        }
    }

    /** Loads the checked ids of the next chunk of rows into its values, and returns whether there was one. */
    private boolean nextIds(Column ids, int first, int size, int entryCount) {
        if (!chunk.advance(rows.values, size, lanes)) {
            return false;
        }
        chunk.load(ids.numbers(), first, chunk.values);
        for (int slot = 0; slot < chunk.count; slot++) {
            Dictionary.checkedId(chunk.values[slot], entryCount, chunk.row(slot));
        }
        return true;
    }

    private static void restorePassingNulls(NullSplit split, FilterShape shape, Bytes bits) {
        if (nullsPass(split, shape, bits)) {
            split.restoreNullKeys();
        }
    }

    private static boolean nullsPass(NullSplit split, FilterShape shape, Bytes bits) {
        return split.hasNullKeys && shape.mightContain(bits, nullHash(shape));
    }

    private static long nullHash(FilterShape shape) {
        return shape.hashLong(XxHash64.SPARK_SEED);
    }

    /** Selected rows, parted into those with a value and the nulls that Spark's runtime form treats as a key. */
    private static final class NullSplit {
        long[] values = new long[0];
        boolean hasNullKeys;
        private long[] nullKeys = new long[0];
        private int words;

        /** Returns an empty mask that may be filled and passed to {@link #split}. */
        long[] clear(int size) {
            resize(size);
            Arrays.fill(nullKeys, 0, words, 0);
            return nullKeys;
        }

        void split(Column keys, int first, int size, long[] mask) {
            resize(size);
            System.arraycopy(mask, 0, values, 0, words);
            keys.removeNulls(first, size, values);
            long any = 0;
            if (keys.runtimeHashed() && keys.validity() != null) {
                for (int word = 0; word < words; word++) {
                    nullKeys[word] = mask[word] & ~values[word];
                    any |= nullKeys[word];
                }
            }
            hasNullKeys = any != 0;
        }

        void restoreNullKeys() {
            for (int word = 0; hasNullKeys && word < words; word++) {
                values[word] |= nullKeys[word];
            }
        }

        void copyTo(long[] mask) {
            System.arraycopy(values, 0, mask, 0, words);
        }

        long bytesHeld() {
            return 2L * values.length * Long.BYTES;
        }

        private void resize(int size) {
            words = Masks.wordsFor(size);
            if (words > values.length) {
                values = new long[words];
                nullKeys = new long[words];
            }
        }
    }
}

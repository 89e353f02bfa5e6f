package io.rowsieve.internal.batch;

import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.hash.SparkMurmur;
import io.rowsieve.internal.hash.XxHash64;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DictionaryColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;

/**
 * One Bloom filter's batch operations: the order of its loops, for any lanes. It is immutable, and works in the
 * caller's scratch. Columns and masks are passed as to {@link Sieve}.
 *
 * <pre>
 * load keys -&gt; hash -&gt; (positions -&gt; fetch -&gt; keep the hits) k times -&gt; mask
 * load keys -&gt; hash -&gt; test one block a row                          -&gt; mask
 * </pre>
 */
public final class BloomPipeline implements ChunkTest {
    // Below this many rows, starting each loop costs more than going key by key.
    private static final int MIN_ROWS_FOR_LOOPS = 8;

    private final FilterShape shape;
    private final Bytes bits;

    public BloomPipeline(FilterShape shape, Bytes bits) {
        this.shape = shape;
        this.bits = bits;
    }

    /** Clears the mask's bit for each row that is surely absent. */
    public void probe(Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask) {
        if (size < MIN_ROWS_FOR_LOOPS && keys.holdsPlainNumbers()) {
            mask[0] = probeFew(keys, first, mask[0]);
        } else {
            Sieve.narrow(lanes, scratch, this, keys, first, size, mask);
        }
    }

    @Override
    public void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        Chunk chunk = scratch.chunk();
        scratch.hasher().hash(lanes, shape, keys, first);
        if (!startLoops(lanes, chunk)) {
            probeEach(chunk);
        } else if (shape.usesBlocks()) {
            lanes.probeBlocks(bits, shape.blockCount(), chunk);
        } else {
            lanes.probePositions(shape, bits, chunk);
        }
    }

    @Override
    public boolean takesAnyRow(Column keys) {
        return !keys.mayHoldBadKeys();
    }

    @Override
    public boolean passesNull(Column keys) {
        return keys.nullIsKey() && shape.mightContain(bits, nullHash());
    }

    /** Adds the rows of the mask. If {@code shared}, each write to the bits holds their monitor. */
    public void put(Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask, boolean shared) {
        NullSplit rows = Sieve.splitRows(lanes, scratch, keys, first, size, mask);
        boolean hasNulls = rows.hasNulls;
        if (Sieve.goesByEntry(keys, size) && keys instanceof DictionaryColumn dictionary) {
            NullSplit entries = Sieve.usedEntries(lanes, scratch, dictionary, first, rows);
            hasNulls |= entries.hasNulls;
            putValues(lanes, scratch, dictionary.entries(), dictionary.firstEntry(), entries, shared);
        } else {
            putValues(lanes, scratch, keys, first, rows, shared);
        }
        if (hasNulls && keys.nullIsKey()) {
            synchronized (bits) {
                shape.put(bits, nullHash());
            }
        }
    }

    /** Writes the hash of each row of the mask, and clears the mask's bit for each row that has none. */
    public void hash(Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask, long[] hashes) {
        NullSplit rows = Sieve.splitRows(lanes, scratch, keys, first, size, mask);
        if (Sieve.goesByEntry(keys, size) && keys instanceof DictionaryColumn dictionary) {
            hashThrough(lanes, scratch, dictionary, first, rows, hashes);
        } else {
            hashValues(lanes, scratch, keys, first, rows, hashes);
        }
        if (keys.nullIsKey()) {
            hashNulls(rows, hashes);
        } else {
            Sieve.removeNulls(lanes, scratch, keys, first, size, mask);
        }
    }

    /** Setting up a chunk costs as much as probing five keys, so a batch of a few plain numbers does without. */
    private long probeFew(Column keys, int first, long selected) {
        long passed = 0;
        for (long rest = selected; rest != 0; rest &= rest - 1) {
            int row = Long.numberOfTrailingZeros(rest);
            long hash = shape.hashNumber(keys.type(), keys.number(first, row));
            passed |= (shape.mightContain(bits, hash) ? 1L : 0L) << row;
        }
        return passed;
    }

    /** Prepares the hashed chunk for the loops, or returns false if it has to go key by key. */
    private boolean startLoops(Lanes lanes, Chunk chunk) {
        return chunk.count >= MIN_ROWS_FOR_LOOPS
                && shape.hasIntPositions()
                && (!shape.hasWideSums() || lanes.startV2(shape, chunk));
    }

    private void probeEach(Chunk chunk) {
        Arrays.fill(chunk.alive, 0, Masks.wordsFor(chunk.count), 0);
        for (int slot = 0; slot < chunk.count; slot++) {
            chunk.alive[slot >>> 6] |= (shape.mightContain(bits, hashAt(chunk, slot)) ? 1L : 0L) << slot;
        }
    }

    private void putValues(Lanes lanes, Scratch scratch, Column keys, int first, NullSplit rows, boolean shared) {
        Chunk chunk = scratch.chunk();
        ChunkHasher hasher = scratch.hasher();
        scratch.keyCheck().checkValues(lanes, keys, first, rows.size, rows.values);
        for (chunk.rewind(); chunk.advance(rows.values, rows.size, lanes); ) {
            hasher.hash(lanes, shape, keys.flat(), chunk.locate(keys, first));
            boolean inLoops = startLoops(lanes, chunk);
            if (shared) {
                // One lock a chunk is far cheaper than an atomic a bit, and works in unaligned and heap memory too.
                synchronized (bits) {
                    setBits(lanes, chunk, inLoops);
                }
            } else {
                setBits(lanes, chunk, inLoops);
            }
        }
    }

    private void setBits(Lanes lanes, Chunk chunk, boolean inLoops) {
        if (!inLoops) {
            for (int slot = 0; slot < chunk.count; slot++) {
                shape.put(bits, hashAt(chunk, slot));
            }
        } else if (shape.usesBlocks()) {
            lanes.putBlocks(bits, shape.blockCount(), chunk);
        } else {
            for (int round = 0; round < shape.hashCount(); round++) {
                lanes.nextPositions(shape, chunk.sums, chunk.steps, chunk.positions, chunk.count);
                bits.setBits(chunk.positions, chunk.count);
            }
        }
    }

    private void hashValues(Lanes lanes, Scratch scratch, Column keys, int first, NullSplit rows, long[] hashes) {
        Chunk chunk = scratch.chunk();
        scratch.keyCheck().checkValues(lanes, keys, first, rows.size, rows.values);
        for (chunk.rewind(); chunk.advance(rows.values, rows.size, lanes); ) {
            scratch.hasher().hash(lanes, shape, keys.flat(), chunk.locate(keys, first));
            for (int slot = 0; slot < chunk.count; slot++) {
                hashes[chunk.row(slot)] = hashAt(chunk, slot);
            }
        }
    }

    private void hashThrough(
            Lanes lanes, Scratch scratch, DictionaryColumn keys, int first, NullSplit rows, long[] hashes) {
        NullSplit entries = Sieve.usedEntries(lanes, scratch, keys, first, rows);
        long[] entryHashes = scratch.entryHashes(entries.size);
        hashValues(lanes, scratch, keys.entries(), keys.firstEntry(), entries, entryHashes);
        hashNulls(entries, entryHashes);
        Chunk chunk = scratch.chunk();
        for (chunk.rewind(); chunk.advance(rows.values, rows.size, lanes); ) {
            chunk.loadIds(keys.ids(), first, keys.entryCount());
            for (int slot = 0; slot < chunk.count; slot++) {
                hashes[chunk.row(slot)] = entryHashes[(int) chunk.values[slot]];
            }
        }
    }

    /** The whole hash in a slot, from where {@link ChunkHasher} leaves it. */
    private long hashAt(Chunk chunk, int slot) {
        return shape.usesBlocks() ? chunk.values[slot] : SparkMurmur.pack(chunk.sums[slot], chunk.steps[slot]);
    }

    private void hashNulls(NullSplit rows, long[] hashes) {
        long hash = nullHash();
        for (int row = rows.nextNull(0); row < rows.size; row = rows.nextNull(row + 1)) {
            hashes[row] = hash;
        }
    }

    private long nullHash() {
        return shape.hashLong(XxHash64.SPARK_SEED);
    }
}

package io.rowsieve.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.hash.OrcHash;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.KeySink;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.keys.StringColumn;

/**
 * Hashes a chunk's keys by a format's rules: into the chunk's values for a filter of blocks, and into its sums and
 * steps for the others.
 */
final class ChunkHasher implements KeySink, StringLoader.GroupSink {
    private final Scratch scratch;
    private final Chunk chunk;

    // Those of the call in progress.
    @SuppressWarnings("NullAway.Init")
    private Lanes lanes;

    @SuppressWarnings("NullAway.Init")
    private FilterShape shape;

    ChunkHasher(Scratch scratch) {
        this.scratch = scratch;
        this.chunk = scratch.chunk();
    }

    /** The chunk holds none of the column's nulls. */
    void hash(Lanes callLanes, FilterShape callShape, FlatColumn keys, int first) {
        lanes = callLanes;
        shape = callShape;
        keys.load(first, this);
    }

    @Override
    public void numbers(Keys.Type type, Numbers keys, int first) {
        if (type != Keys.Type.LONG) {
            chunk.load(keys, first, chunk.values);
            hashLoaded(type);
            return;
        }
        switch (shape.format()) {
            case SPARK_V1, SPARK_V2 -> lanes.loadAndMurmur(keys, first, chunk, shape.seed());
            case ORC -> {
                lanes.loadAndOrcHash(keys, first, chunk);
                splitHashes();
            }
            case PARQUET -> lanes.loadAndXxHash(keys, first, chunk, 0);
        }
    }

    @Override
    public void bytes(StringColumn keys, int first) {
        scratch.strings().forEachGroup(keys, first, this);
    }

    @Override
    public void hashes(Numbers hashes, int first) {
        chunk.load(hashes, first, chunk.values);
        if (!shape.usesBlocks()) {
            splitHashes();
        }
    }

    @Override
    public void runtimeHashed(FlatColumn keys, int first) {
        scratch.sparkHasher().hash(lanes, keys, first);
        hashLoaded(Keys.Type.LONG);
    }

    /** Hashes the numbers in the chunk's values. */
    private void hashLoaded(Keys.Type type) {
        switch (shape.format()) {
            case SPARK_V1, SPARK_V2 -> lanes.murmurLongs(chunk, shape.seed());
            case ORC -> {
                toOrcKeys(type);
                lanes.orcHashLongs(chunk.values, chunk.count);
                splitHashes();
            }
            case PARQUET -> xxHashLoaded(type);
        }
    }

    private void toOrcKeys(Keys.Type type) {
        long[] values = chunk.values;
        if (type == Keys.Type.FLOAT) {
            for (int i = 0; i < chunk.count; i++) {
                values[i] = OrcHash.keyOf(Float.intBitsToFloat((int) values[i]));
            }
        } else if (type == Keys.Type.DOUBLE) {
            for (int i = 0; i < chunk.count; i++) {
                values[i] = OrcHash.keyOf(Double.longBitsToDouble(values[i]));
            }
        }
    }

    private void xxHashLoaded(Keys.Type type) {
        if (type == Keys.Type.INT || type == Keys.Type.FLOAT) {
            lanes.xxHashInts(chunk.values, 0, chunk.count);
        } else {
            lanes.xxHashLongs(chunk.values, 0, chunk.count);
        }
    }

    private void splitHashes() {
        lanes.split(chunk.values, chunk.sums, chunk.steps, chunk.count);
    }

    @Override
    public void group(ByteKeys group, Chunk chunk, int slot) {
        switch (shape.format()) {
            case SPARK_V1, SPARK_V2 -> {
                lanes.murmurBytes(group, shape.seed());
                System.arraycopy(group.firsts, 0, chunk.sums, slot, group.count);
                System.arraycopy(group.seconds, 0, chunk.steps, slot, group.count);
            }
            case ORC -> {
                lanes.orcHashBytes(group);
                keepHashes(group, slot);
                if (slot + group.count == chunk.count) {
                    splitHashes();
                }
            }
            case PARQUET -> {
                lanes.xxHashBytes(group, 0);
                keepHashes(group, slot);
            }
        }
    }

    private void keepHashes(ByteKeys group, int slot) {
        System.arraycopy(group.hashes, 0, chunk.values, slot, group.count);
    }
}

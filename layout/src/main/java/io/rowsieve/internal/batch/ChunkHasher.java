package io.rowsieve.internal.batch;

import io.rowsieve.BloomFormat;
import io.rowsieve.Keys;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.hash.OrcHash;
import io.rowsieve.internal.hash.SparkMurmur;
import io.rowsieve.internal.hash.XxHash64;
import io.rowsieve.internal.keys.Column;
import org.jspecify.annotations.Nullable;

/** Loads a chunk's keys and hashes them: into its values for Parquet, and into its sums and steps for the others. */
final class ChunkHasher {
    private final Chunk chunk;
    private @Nullable ByteKeys byteKeys;

    ChunkHasher(Chunk chunk) {
        this.chunk = chunk;
    }

    /** The column is not dictionary-coded, and the chunk holds none of its nulls. */
    void hash(Lanes lanes, FilterShape shape, Column keys, int first) {
        Keys.Type kind = keys.kind();
        if (keys.source() instanceof Column.Data data) {
            hashBytes(lanes, shape, keys, data, first);
            if (keys.runtimeHashed()) {
                hashNumbers(lanes, shape, Keys.Type.LONG);
            } else if (shape.format() == BloomFormat.ORC) {
                lanes.split(chunk.values, chunk.sums, chunk.steps, chunk.count);
            }
            return;
        }
        if (kind == Keys.Type.LONG) {
            hashLongs(lanes, shape, keys, first);
            return;
        }
        chunk.load(keys.numbers(), first, chunk.values);
        if (keys.runtimeHashed()) {
            runtimeHash(lanes, kind);
            kind = Keys.Type.LONG;
        }
        hashNumbers(lanes, shape, kind);
    }

    /** The whole hash in a slot. */
    long hashAt(FilterShape shape, int slot) {
        return shape.format() == BloomFormat.PARQUET
                ? chunk.values[slot]
                : SparkMurmur.pack(chunk.sums[slot], chunk.steps[slot]);
    }

    void checkOffsets(Column keys, Column.Data data, int first) {
        ByteKeys group = loadOffsets(keys, first);
        for (int slot = 0; slot < chunk.count; slot++) {
            data.checkedLength(group.startOffsets[slot], group.endOffsets[slot], chunk.row(slot));
        }
    }

    long bytesHeld() {
        return byteKeys == null ? 0 : byteKeys.bytesHeld();
    }

    private void hashLongs(Lanes lanes, FilterShape shape, Column keys, int first) {
        if (keys.runtimeHashed()) {
            lanes.loadAndXxHash(keys.numbers(), first, chunk, XxHash64.SPARK_SEED);
            hashNumbers(lanes, shape, Keys.Type.LONG);
        } else if (shape.byteFlip() != 0) {
            lanes.loadAndMurmur(keys.numbers(), first, chunk, shape.seed());
        } else if (shape.format() == BloomFormat.ORC) {
            lanes.loadAndOrcHash(keys.numbers(), first, chunk);
            lanes.split(chunk.values, chunk.sums, chunk.steps, chunk.count);
        } else {
            lanes.loadAndXxHash(keys.numbers(), first, chunk, 0);
        }
    }

    private void hashNumbers(Lanes lanes, FilterShape shape, Keys.Type kind) {
        int count = chunk.count;
        if (shape.format() == BloomFormat.PARQUET) {
            if (kind != Keys.Type.HASH) {
                xxHash(lanes, kind, 0);
            }
        } else if (kind == Keys.Type.HASH) {
            lanes.split(chunk.values, chunk.sums, chunk.steps, count);
        } else if (shape.format() == BloomFormat.ORC) {
            toOrcKeys(kind);
            lanes.orcHashLongs(chunk.values, count);
            lanes.split(chunk.values, chunk.sums, chunk.steps, count);
        } else {
            lanes.murmurLongs(chunk, shape.seed());
        }
    }

    private void toOrcKeys(Keys.Type kind) {
        long[] values = chunk.values;
        if (kind == Keys.Type.FLOAT) {
            for (int i = 0; i < chunk.count; i++) {
                values[i] = OrcHash.keyOf(Float.intBitsToFloat((int) values[i]));
            }
        } else if (kind == Keys.Type.DOUBLE) {
            for (int i = 0; i < chunk.count; i++) {
                values[i] = OrcHash.keyOf(Double.longBitsToDouble(values[i]));
            }
        }
    }

    private void runtimeHash(Lanes lanes, Keys.Type kind) {
        long[] values = chunk.values;
        if (kind == Keys.Type.FLOAT) {
            for (int i = 0; i < chunk.count; i++) {
                values[i] = XxHash64.sparkBits(Float.intBitsToFloat((int) values[i]));
            }
        } else if (kind == Keys.Type.DOUBLE) {
            for (int i = 0; i < chunk.count; i++) {
                values[i] = XxHash64.sparkBits(Double.longBitsToDouble(values[i]));
            }
        }
        xxHash(lanes, kind, XxHash64.SPARK_SEED);
    }

    private void xxHash(Lanes lanes, Keys.Type kind, long seed) {
        if (kind == Keys.Type.INT || kind == Keys.Type.FLOAT) {
            lanes.xxHashInts(chunk.values, seed, chunk.count);
        } else {
            lanes.xxHashLongs(chunk.values, seed, chunk.count);
        }
    }

    private void hashBytes(Lanes lanes, FilterShape shape, Column keys, Column.Data data, int first) {
        ByteKeys group = loadOffsets(keys, first);
        for (int slot = 0; slot < chunk.count; slot += group.count) {
            group.load(data, chunk, slot);
            if (keys.runtimeHashed() || shape.format() == BloomFormat.PARQUET) {
                long seed = keys.runtimeHashed() ? XxHash64.SPARK_SEED : 0;
                for (int i = 0; i < group.count; i++) {
                    chunk.values[slot + i] = XxHash64.hashBytes(group.text, group.starts[i], group.lengths[i], seed);
                }
            } else if (shape.format() == BloomFormat.ORC) {
                for (int i = 0; i < group.count; i++) {
                    chunk.values[slot + i] = OrcHash.hashBytes(group.text, group.starts[i], group.lengths[i]);
                }
            } else {
                lanes.murmurBytes(group, shape.seed());
                System.arraycopy(group.firsts, 0, chunk.sums, slot, group.count);
                System.arraycopy(group.seconds, 0, chunk.steps, slot, group.count);
            }
        }
    }

    private ByteKeys loadOffsets(Column keys, int first) {
        if (byteKeys == null) {
            byteKeys = new ByteKeys();
        }
        ByteKeys group = byteKeys;
        chunk.load(keys.numbers(), first, group.startOffsets);
        chunk.load(keys.numbers(), first + 1, group.endOffsets);
        return group;
    }
}

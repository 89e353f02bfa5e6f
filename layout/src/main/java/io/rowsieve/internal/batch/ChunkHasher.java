package io.rowsieve.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.hash.OrcHash;
import io.rowsieve.internal.hash.XxHash64;
import io.rowsieve.internal.keys.BinaryColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.KeySink;
import io.rowsieve.internal.keys.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a chunk's keys by a format's rules: into the chunk's values for a filter of blocks, and into its sums and
 * steps for the others.
 */
final class ChunkHasher implements KeySink {
    private final Chunk chunk;
    private final KeySink runtimeHasher = new RuntimeHasher();
    private final KeySink checker = new Checker();
    private @Nullable ByteKeys byteKeys;

    // Those of the call in progress.
    @SuppressWarnings("NullAway.Init")
    private Lanes lanes;

    @SuppressWarnings("NullAway.Init")
    private FilterShape shape;

    ChunkHasher(Chunk chunk) {
        this.chunk = chunk;
    }

    /** The chunk holds none of the column's nulls. */
    void hash(Lanes callLanes, FilterShape callShape, FlatColumn keys, int first) {
        lanes = callLanes;
        shape = callShape;
        keys.load(first, this);
    }

    /** Throws if {@link #hash} would find a bad key. */
    void check(FlatColumn keys, int first) {
        keys.load(first, checker);
    }

    long bytesHeld() {
        return byteKeys == null ? 0 : byteKeys.bytesHeld();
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
    public void bytes(BinaryColumn keys, int first) {
        hashBytes(keys, first, false);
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
        keys.load(first, runtimeHasher);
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
            case PARQUET -> xxHashLoaded(type, 0);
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

    private void xxHashLoaded(Keys.Type type, long seed) {
        if (type == Keys.Type.INT || type == Keys.Type.FLOAT) {
            lanes.xxHashInts(chunk.values, seed, chunk.count);
        } else {
            lanes.xxHashLongs(chunk.values, seed, chunk.count);
        }
    }

    private void splitHashes() {
        lanes.split(chunk.values, chunk.sums, chunk.steps, chunk.count);
    }

    private void hashBytes(BinaryColumn keys, int first, boolean runtimeForm) {
        ByteKeys group = byteKeys();
        group.loadOffsets(keys, chunk, first);
        try {
            for (int slot = 0; slot < chunk.count; slot += group.count) {
                group.load(keys, chunk, first, slot);
                if (runtimeForm) {
                    xxHash(group, slot, XxHash64.SPARK_SEED);
                } else {
                    hashGroup(group, slot);
                }
            }
        } finally {
            group.dropOutsizedText();
        }
    }

    private void hashGroup(ByteKeys group, int slot) {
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
            case PARQUET -> xxHash(group, slot, 0);
        }
    }

    private void xxHash(ByteKeys group, int slot, long seed) {
        lanes.xxHashBytes(group, seed);
        keepHashes(group, slot);
    }

    private void keepHashes(ByteKeys group, int slot) {
        System.arraycopy(group.hashes, 0, chunk.values, slot, group.count);
    }

    private ByteKeys byteKeys() {
        if (byteKeys == null) {
            byteKeys = new ByteKeys();
        }
        return byteKeys;
    }

    /** Leaves Spark's {@code xxhash64} of each key in the chunk's values. */
    private final class RuntimeHasher implements KeySink {
        @Override
        public void numbers(Keys.Type type, Numbers keys, int first) {
            if (type == Keys.Type.LONG) {
                lanes.loadAndXxHash(keys, first, chunk, XxHash64.SPARK_SEED);
                return;
            }
            long[] values = chunk.values;
            chunk.load(keys, first, values);
            if (type == Keys.Type.FLOAT) {
                for (int i = 0; i < chunk.count; i++) {
                    values[i] = XxHash64.sparkBits(Float.intBitsToFloat((int) values[i]));
                }
            } else if (type == Keys.Type.DOUBLE) {
                for (int i = 0; i < chunk.count; i++) {
                    values[i] = XxHash64.sparkBits(Double.longBitsToDouble(values[i]));
                }
            }
            xxHashLoaded(type, XxHash64.SPARK_SEED);
        }

        @Override
        public void bytes(BinaryColumn keys, int first) {
            hashBytes(keys, first, true);
        }

        @Override
        public void hashes(Numbers hashes, int first) {
            throw new AssertionError("hashes have no runtime form");
        }

        @Override
        public void runtimeHashed(FlatColumn keys, int first) {
            throw new AssertionError("no key is hashed twice");
        }
    }

    /** Only offsets can be bad. */
    private final class Checker implements KeySink {
        @Override
        public void numbers(Keys.Type type, Numbers keys, int first) {}

        @Override
        public void bytes(BinaryColumn keys, int first) {
            byteKeys().checkOffsets(keys, chunk, first);
        }

        @Override
        public void hashes(Numbers hashes, int first) {}

        @Override
        public void runtimeHashed(FlatColumn keys, int first) {
            keys.load(first, this);
        }
    }
}

package io.rowsieve.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.internal.hash.XxHash64;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DecimalColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.KeySink;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.keys.StringColumn;
import io.rowsieve.internal.keys.TupleColumn;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Leaves Spark's {@code xxhash64} of each of a chunk's keys in its values. Of several columns, each is hashed with the
 * result of those before it as its seed, and a null leaves that as it is.
 */
public final class SparkHasher implements KeySink, StringLoader.GroupSink {
    private final Scratch scratch;
    private final Chunk chunk;

    // Those of the call in progress.
    @SuppressWarnings("NullAway.Init")
    private Lanes lanes;

    /** By slot of the whole chunk, or null while every row has Spark's own seed. */
    private long @Nullable [] seeds;

    SparkHasher(Scratch scratch) {
        this.scratch = scratch;
        this.chunk = scratch.chunk();
    }

    /** Writes the hash of each row of the mask, null or not. Bad keys are found before anything is written. */
    public static void hashRows(
            Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask, long[] hashes) {
        Chunk chunk = scratch.chunk();
        scratch.keyCheck().checkRows(lanes, keys, first, size, mask);
        for (chunk.rewind(); chunk.advance(mask, size, lanes); ) {
            int flatFirst = chunk.focus(keys, first);
            scratch.sparkHasher().hash(lanes, keys.flat(), flatFirst);
            chunk.unfocus(XxHash64.SPARK_SEED);
            for (int slot = 0; slot < chunk.count; slot++) {
                hashes[chunk.row(slot)] = chunk.values[slot];
            }
        }
    }

    /** The chunk holds none of the column's nulls. */
    void hash(Lanes callLanes, FlatColumn keys, int first) {
        lanes = callLanes;
        seeds = null;
        keys.load(first, this);
    }

    @Override
    public void numbers(Keys.Type type, Numbers keys, int first) {
        if (type == Keys.Type.LONG && seeds == null) {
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
        boolean narrow = type == Keys.Type.INT || type == Keys.Type.FLOAT;
        if (seeds != null) {
            hashWithSeeds(values, narrow, seeds);
        } else if (narrow) {
            lanes.xxHashInts(values, XxHash64.SPARK_SEED, chunk.count);
        } else {
            lanes.xxHashLongs(values, XxHash64.SPARK_SEED, chunk.count);
        }
    }

    @Override
    public void decimals(DecimalColumn keys, int first) {
        if (keys.precision() <= DecimalColumn.MAX_LONG_PRECISION) {
            numbers(Keys.Type.LONG, keys.low(), first);
        } else {
            bytes(keys.asShortestBytes(), first);
        }
    }

    @Override
    public void bytes(StringColumn keys, int first) {
        scratch.strings().forEachGroup(keys, first, this);
    }

    @Override
    public void tuples(TupleColumn keys, int first) {
        long[] hashes = scratch.tupleHashes();
        Arrays.fill(hashes, 0, chunk.count, XxHash64.SPARK_SEED);
        for (int index = 0; index < keys.parts().size(); index++) {
            TupleColumn.Part part = keys.parts().get(index);
            seeds = index == 0 ? null : hashes;
            part.column().flat().load(chunk.focus(part.column(), part.first() + first), this);
            for (int slot = 0; slot < chunk.count; slot++) {
                hashes[chunk.wholeSlot(slot)] = chunk.values[slot];
            }
            chunk.unfocus();
        }
        System.arraycopy(hashes, 0, chunk.values, 0, chunk.count);
    }

    private void hashWithSeeds(long[] values, boolean narrow, long[] rowSeeds) {
        for (int i = 0; i < chunk.count; i++) {
            long seed = rowSeeds[chunk.wholeSlot(i)];
            values[i] = narrow ? XxHash64.hashInt((int) values[i], seed) : XxHash64.hashLong(values[i], seed);
        }
    }

    @Override
    public void group(ByteKeys group, Chunk chunk, int slot) {
        long[] rowSeeds = seeds;
        if (rowSeeds == null) {
            lanes.xxHashBytes(group, XxHash64.SPARK_SEED);
            System.arraycopy(group.hashes, 0, chunk.values, slot, group.count);
            return;
        }
        for (int i = 0; i < group.count; i++) {
            long seed = rowSeeds[chunk.wholeSlot(slot + i)];
            chunk.values[slot + i] = XxHash64.hashBytes(group.text, group.starts[i], group.lengths[i], seed);
        }
    }
}

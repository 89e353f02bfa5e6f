package io.rowsieve.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.internal.hash.JoinHash;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DecimalColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.KeySink;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.keys.StringColumn;
import io.rowsieve.internal.keys.TupleColumn;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;

/** Leaves the {@link JoinHash} code of each of a chunk's keys in its values. Keys that SQL calls equal get one code. */
final class JoinCoder implements KeySink, StringLoader.GroupSink {
    /** The slots whose number does not fit a long, and so has a hash for a code. It holds only if {@link #hasWide}. */
    final long[] wide = new long[Chunk.ROWS / Long.SIZE];

    boolean hasWide;

    private final Scratch scratch;
    private final Chunk chunk;

    // Those of the call in progress.
    @SuppressWarnings("NullAway.Init")
    private Lanes lanes;

    private long nullSafe;

    JoinCoder(Scratch scratch) {
        this.scratch = scratch;
        this.chunk = scratch.chunk();
    }

    /** The chunk holds no null that must be read, except in the parts of a tuple whose bit is set in {@code nullSafeParts}. */
    void encode(Lanes callLanes, FlatColumn keys, int first, long nullSafeParts) {
        lanes = callLanes;
        nullSafe = nullSafeParts;
        hasWide = false;
        keys.load(first, this);
    }

    @Override
    public void numbers(Keys.Type type, Numbers keys, int first) {
        long[] values = chunk.values;
        chunk.load(keys, first, values);
        if (type == Keys.Type.FLOAT) {
            for (int i = 0; i < chunk.count; i++) {
                values[i] = JoinHash.ofDouble(Float.intBitsToFloat((int) values[i]));
            }
        } else if (type == Keys.Type.DOUBLE) {
            for (int i = 0; i < chunk.count; i++) {
                values[i] = JoinHash.ofDouble(Double.longBitsToDouble(values[i]));
            }
        }
    }

    @Override
    public void unsigned(Keys.Type type, Numbers keys, int first) {
        long[] values = chunk.values;
        chunk.load(keys, first, values);
        if (type == Keys.Type.INT) {
            for (int i = 0; i < chunk.count; i++) {
                values[i] &= 0xffffffffL;
            }
        } else {
            Arrays.fill(chunk.pairs, 0, chunk.count, 0);
            hashWide(values, chunk.pairs);
        }
    }

    @Override
    public void decimals(DecimalColumn keys, int first) {
        chunk.load(keys.low(), first, chunk.values);
        chunk.load(keys.high(), first, chunk.pairs);
        hashWide(chunk.values, chunk.pairs);
    }

    @Override
    public void hashes(Numbers hashes, int first) {
        chunk.load(hashes, first, chunk.values);
    }

    @Override
    public void bytes(StringColumn keys, int first) {
        scratch.strings().forEachGroup(keys, first, this);
    }

    @Override
    public void tuples(TupleColumn keys, int first) {
        long[] before = scratch.tupleHashes();
        for (int index = 0; index < keys.parts().size(); index++) {
            if (index > 0) {
                System.arraycopy(chunk.values, 0, before, 0, chunk.count);
            }
            Column part = keys.parts().get(index).column();
            int partFirst = keys.parts().get(index).first() + first;
            part.flat().load(chunk.focus(part, partFirst, (nullSafe >>> index & 1) != 0), this);
            chunk.unfocus(JoinHash.NULL);
            if (index > 0) {
                lanes.chainCodes(before, chunk.values, chunk.count);
            }
        }
    }

    @Override
    public void group(ByteKeys group, int slot) {
        int blockBytes = JoinHash.BLOCK_WORDS * Long.BYTES;
        lanes.sumBlocks(group);
        lanes.chainCodes(group.widenLengths(), group.hashes, group.count);
        for (int i = 0; group.lengthBits > blockBytes && i < group.count; i++) {
            if (group.lengths[i] > blockBytes) {
                group.hashes[i] = JoinHash.ofBytes(group.text, group.starts[i], group.lengths[i]);
            }
        }
        System.arraycopy(group.hashes, 0, chunk.values, slot, group.count);
    }

    private void hashWide(long[] low, long[] high) {
        long strays = 0;
        for (int i = 0; i < chunk.count; i++) {
            strays |= high[i] ^ low[i] >> 63;
        }
        if (strays == 0) {
            return;
        }
        hasWide = true;
        Arrays.fill(wide, 0, Masks.wordsFor(chunk.count), 0);
        for (int i = 0; i < chunk.count; i++) {
            if (high[i] != low[i] >> 63) {
                wide[i >>> 6] |= 1L << i;
                low[i] = JoinHash.chain(JoinHash.chain(1, high[i]), low[i]);
            }
        }
    }
}

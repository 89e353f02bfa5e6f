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
import org.jspecify.annotations.Nullable;

/**
 * Reads a chunk's join keys in any layout, for their {@link JoinHash} codes or for their values. Keys that SQL calls
 * equal get one code, and one value.
 *
 * <p>The chunk holds no null that must be read, except in the parts of a tuple that are null-safe.
 */
public final class JoinCoder implements KeySink, StringLoader.GroupSink {
    /** The slots whose number does not fit a long, and so has a hash for a code. It holds only if {@link #hasWide}. */
    private final long[] wide = new long[Chunk.ROWS / Long.SIZE];

    private boolean hasWide;

    /** The strings that were last encoded, if they made one group. */
    private @Nullable ByteKeys wholeGroup;

    private final long[] nulls = new long[Chunk.ROWS / Long.SIZE];
    private final Scratch scratch;
    private final Chunk chunk;

    // Those of the call in progress.
    @SuppressWarnings("NullAway.Init")
    private Lanes lanes;

    private long nullSafe;
    private boolean makesCodes;
    private @Nullable ValueSink sink;

    JoinCoder(Scratch scratch) {
        this.scratch = scratch;
        this.chunk = scratch.chunk();
    }

    /**
     * Leaves the keys' codes in the chunk's values.
     *
     * @param nullSafeParts a bit for each column of a tuple that is null-safe
     * @param values takes the values on the way, if given
     */
    public void encode(Lanes callLanes, FlatColumn keys, int first, long nullSafeParts, @Nullable ValueSink values) {
        lanes = callLanes;
        nullSafe = nullSafeParts;
        hasWide = false;
        read(keys, first, true, values);
    }

    /** Hands over the values of the keys that were last encoded. Their codes are lost. */
    public void revisit(FlatColumn keys, int first, ValueSink values) {
        if (keys instanceof StringColumn && wholeGroup != null) {
            values.column(0, null, chunk);
            values.strings(wholeGroup, 0);
        } else {
            read(keys, first, false, values);
        }
    }

    /** The rows of a chunk whose keys are to be revisited. Strings that make one group need not be loaded again. */
    public static int rowsToRevisit(Lanes lanes, Column keys) {
        return keys.type() == Keys.Type.BYTES ? Math.min(ByteKeys.GROUP, lanes.chunkRows()) : lanes.chunkRows();
    }

    /** Whether one of the numbers that were last encoded does not fit a long. */
    public boolean hasWide() {
        return hasWide;
    }

    /** Clears the bits of those numbers, for a key of one column. */
    public void removeWide(long[] slots) {
        if (hasWide) {
            Masks.andNot(slots, chunk.count, wide);
        }
    }

    private void read(FlatColumn keys, int first, boolean withCodes, @Nullable ValueSink values) {
        makesCodes = withCodes;
        if (values == null) {
            keys.load(first, this);
            return;
        }
        sink = values;
        try {
            if (!(keys instanceof TupleColumn)) {
                values.column(0, null, chunk);
            }
            keys.load(first, this);
        } finally {
            sink = null;
        }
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
        loadedLongs();
    }

    @Override
    public void unsigned(Keys.Type type, Numbers keys, int first) {
        long[] values = chunk.values;
        chunk.load(keys, first, values);
        if (type == Keys.Type.INT) {
            for (int i = 0; i < chunk.count; i++) {
                values[i] &= 0xffffffffL;
            }
            loadedLongs();
        } else {
            Arrays.fill(chunk.pairs, 0, chunk.count, 0);
            loadedHalves(values, chunk.pairs);
        }
    }

    @Override
    public void decimals(DecimalColumn keys, int first) {
        chunk.load(keys.low(), first, chunk.values);
        if (keys.mayBeWide()) {
            chunk.load(keys.high(), first, chunk.pairs);
            loadedHalves(chunk.values, chunk.pairs);
        } else {
            loadedLongs();
        }
    }

    @Override
    public void hashes(Numbers hashes, int first) {
        chunk.load(hashes, first, chunk.values);
        loadedLongs();
    }

    @Override
    public void bytes(StringColumn keys, int first) {
        scratch.strings().forEachGroup(keys, first, this);
    }

    @Override
    public void tuples(TupleColumn keys, int first) {
        long[] before = scratch.tupleHashes();
        int wholeCount = chunk.count;
        for (int index = 0; index < keys.parts().size(); index++) {
            boolean chains = makesCodes && index > 0;
            if (chains) {
                System.arraycopy(chunk.values, 0, before, 0, chunk.count);
            }
            Column part = keys.parts().get(index).column();
            int partFirst = chunk.focus(part, keys.parts().get(index).first() + first, (nullSafe >>> index & 1) != 0);
            boolean isWanted =
                    sink != null && sink.column(index, chunk.count == wholeCount ? null : markNulls(wholeCount), chunk);
            if (isWanted || makesCodes) {
                part.flat().load(partFirst, this);
            }
            chunk.unfocus(JoinHash.NULL);
            if (chains) {
                lanes.chainCodes(before, chunk.values, chunk.count);
            }
        }
    }

    @Override
    public void group(ByteKeys group, Chunk chunk, int slot) {
        if (sink != null) {
            sink.strings(group, slot);
        }
        if (!makesCodes) {
            return;
        }
        // The text of a long key may be dropped once the chunk is read, and a borrowed one is.
        boolean stays = group.lengthBits < 2 * ByteKeys.PADDING && !group.isBorrowed();
        wholeGroup = group.count == chunk.count && stays ? group : null;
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

    private long[] markNulls(int wholeCount) {
        Masks.fill(nulls, wholeCount);
        for (int i = 0; i < chunk.count; i++) {
            Masks.clear(nulls, chunk.slots[i]);
        }
        return nulls;
    }

    private void loadedLongs() {
        if (sink != null) {
            sink.numbers(chunk.values, null, chunk.count);
        }
    }

    private void loadedHalves(long[] low, long[] high) {
        long strays = 0;
        for (int i = 0; i < chunk.count; i++) {
            strays |= high[i] ^ low[i] >> 63;
        }
        if (sink != null) {
            sink.numbers(low, strays == 0 ? null : high, chunk.count);
        }
        if (strays == 0 || !makesCodes) {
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

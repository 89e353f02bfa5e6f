package io.rowsieve.internal.batch;

import io.rowsieve.internal.join.JoinColumn;
import io.rowsieve.internal.join.JoinShape;
import io.rowsieve.internal.join.KeySet;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.TupleColumn;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;

/**
 * A join filter's batch operations: the order of its loops, for any lanes. It is immutable, and works in the caller's
 * scratch. Columns and masks are passed as to {@link Sieve}.
 *
 * <pre>
 * load keys -&gt; codes -&gt; test one bit a row                       -&gt; mask     bitmap
 * load keys -&gt; codes -&gt; bounds -&gt; hash -&gt; test one word a row -&gt; mask     Bloom
 * </pre>
 */
public final class JoinPipeline implements ChunkTest {
    private final JoinShape shape;
    private final Bytes words;
    private final long nullSafe;
    private final boolean testsBounds;

    public JoinPipeline(JoinShape shape, Bytes words) {
        this.shape = shape;
        this.words = words;
        this.nullSafe = JoinColumn.nullSafeBits(shape.columns());
        // Bounds that span half of all longs are those of random keys, and would rule out next to nothing.
        this.testsBounds = shape.hasBounds() && shape.max() - shape.min() >= 0;
    }

    /**
     * Adds the rows of the mask to a build side's keys, or none if any is bad. Returns whether a key of one column was
     * null in any of them.
     */
    public static boolean collect(
            Lanes lanes, Scratch scratch, Column keys, long nullSafe, int first, int size, long[] mask, KeySet target) {
        NullSplit rows = keys instanceof TupleColumn tuples
                ? Sieve.withoutNullParts(lanes, scratch, tuples, nullSafe, first, size, mask)
                : Sieve.splitEveryRow(lanes, scratch, keys, first, size, mask);
        scratch.keyCheck().checkValues(lanes, keys, first, size, rows.values);
        Chunk chunk = scratch.chunk();
        JoinCoder coder = scratch.joinCoder();
        for (chunk.rewind(); chunk.advance(rows.values, size, lanes); ) {
            coder.encode(lanes, keys.flat(), chunk.locate(keys, first), nullSafe);
            target.add(chunk.values, chunk.count, !coder.hasWide);
        }
        return rows.hasNulls;
    }

    /** Clears the mask's bit for each row that is surely absent. */
    public void probe(Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask) {
        if (shape.form() == JoinShape.Form.EMPTY && !shape.hasNull()) {
            Arrays.fill(mask, 0, Masks.wordsFor(size), 0);
        } else if (keys instanceof TupleColumn tuples) {
            NullSplit rows = Sieve.withoutNullParts(lanes, scratch, tuples, nullSafe, first, size, mask);
            Sieve.narrow(lanes, scratch, this, keys, first, size, rows.values);
            rows.copyTo(mask);
        } else {
            Sieve.narrow(lanes, scratch, this, keys, first, size, mask);
        }
    }

    @Override
    public void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        Chunk chunk = scratch.chunk();
        JoinCoder coder = scratch.joinCoder();
        coder.encode(lanes, keys, first, nullSafe);
        switch (shape.form()) {
            case EMPTY, LIST -> Arrays.fill(chunk.alive, 0);
            case BITMAP -> lanes.probeBitmap(words, shape.min() >> 6, chunk);
            case BLOOM -> probeBloom(lanes, chunk);
        }
        if (coder.hasWide && shape.hasBounds()) {
            Masks.andNot(chunk.alive, chunk.count, coder.wide);
        }
    }

    @Override
    public boolean takesAnyRow(Column keys) {
        return !keys.mayHoldBadKeys();
    }

    @Override
    public boolean passesNull(Column keys) {
        return shape.hasNull();
    }

    private void probeBloom(Lanes lanes, Chunk chunk) {
        if (!testsBounds) {
            lanes.probeWords(words, shape.indexBits(), chunk);
            return;
        }
        int maskWords = Masks.wordsFor(chunk.count);
        lanes.testBounds(chunk, shape.min(), shape.max());
        if (Masks.count(chunk.verdicts, 0, maskWords) > 0) {
            lanes.probeWords(words, shape.indexBits(), chunk);
        }
        Masks.and(chunk.alive, 0, maskWords, chunk.verdicts);
    }
}

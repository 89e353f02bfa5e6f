package io.rowsieve.internal.join;

import io.rowsieve.internal.batch.ChunkTest;
import io.rowsieve.internal.batch.JoinCoder;
import io.rowsieve.internal.batch.JoinPipeline;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;

/**
 * What a probe does in every form: nulls, and the keys' codes. It is immutable, and works in the caller's scratch.
 *
 * <pre>
 * load keys -&gt; codes -&gt; test one bit a row                                       -&gt; mask     bitmap
 * load keys -&gt; codes -&gt; bounds -&gt; hash -&gt; find an entry -&gt; compare code and values -&gt; mask     set
 * load keys -&gt; codes -&gt; bounds -&gt; hash -&gt; test one word a row                     -&gt; mask     Bloom
 * </pre>
 */
public final class JoinProbe implements ChunkTest {
    private final JoinShape shape;
    private final ProbedForm form;
    private final long nullSafe;

    public JoinProbe(JoinShape shape, ProbedForm form) {
        this.shape = shape;
        this.form = form;
        this.nullSafe = JoinColumn.nullSafeBits(shape.columns());
    }

    /** Clears the mask's bit for each row that is surely absent. */
    public void probe(Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask) {
        if (form instanceof EmptyForm && !shape.hasNull()) {
            Arrays.fill(mask, 0, Masks.wordsFor(size), 0);
        } else {
            JoinPipeline.probe(lanes, scratch, this, keys, nullSafe, first, size, mask);
        }
    }

    @Override
    public void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        JoinCoder coder = scratch.joinCoder();
        coder.encode(lanes, keys, first, nullSafe, null);
        form.probe(lanes, scratch, keys, first);
        if (shape.hasBounds()) {
            coder.removeWide(scratch.chunk().alive);
        }
    }

    @Override
    public int chunkRows(Lanes lanes, Column keys) {
        return form instanceof SetForm ? JoinCoder.rowsToRevisit(lanes, keys) : lanes.chunkRows();
    }

    @Override
    public boolean takesAnyRow(Column keys) {
        return !keys.mayHoldBadKeys();
    }

    @Override
    public boolean passesNull(Column keys) {
        return shape.hasNull();
    }
}

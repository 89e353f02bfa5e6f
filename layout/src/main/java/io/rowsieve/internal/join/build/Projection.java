package io.rowsieve.internal.join.build;

import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.join.BloomForm;
import io.rowsieve.internal.join.ColumnSummary;
import io.rowsieve.internal.join.EmptyForm;
import io.rowsieve.internal.join.ExactForm;
import io.rowsieve.internal.join.HeldKeys;
import io.rowsieve.internal.join.ImageWriter;
import io.rowsieve.internal.join.JoinColumn;
import io.rowsieve.internal.join.JoinImage;
import io.rowsieve.internal.join.JoinShape;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.memory.Bytes;
import java.util.List;
import java.util.function.LongFunction;

/** The filter of one column of a filter's tuples. */
public final class Projection {
    private Projection() {}

    public static JoinImage of(JoinImage tuples, int column, LongFunction<Bytes> allocator) {
        List<JoinColumn> type = List.of(tuples.shape().columns().get(column));
        if (!(tuples.form() instanceof ExactForm exact)) {
            return ofSummary(type, tuples.summary(column), tuples.shape().keyCount(), allocator);
        }
        KeyCollector values = new KeyCollector(type, KeyCollector.DEFAULT_MAX_WORDS);
        Scratch scratch = new Scratch();
        exact.forEachBatch(batch ->
                values.addAll(new HeldKeys(List.of(batch.columns().get(column)), batch.count()), scratch));
        return values.writeFilter(allocator);
    }

    /** A Bloom filter of tuples says nothing of their columns, so all its bits are set. */
    private static JoinImage ofSummary(
            List<JoinColumn> type, ColumnSummary summary, long keyCount, LongFunction<Bytes> allocator) {
        HeldColumn ends = summary.ends();
        int last = 2 * summary.rangeCount() - 1;
        if (summary.isKnown() && last < 0) {
            return EmptyForm.write(new ImageWriter(new JoinShape(type, 0, true, false, 0, 0), List.of(), allocator));
        }
        JoinShape shape = JoinColumn.isOneNumber(type) && last > 0 && ends.highs() == null
                ? new JoinShape(type, keyCount, summary.hasNull(), true, ends.word(0), ends.word(last))
                : new JoinShape(type, keyCount, summary.hasNull(), false, 0, 0);
        ColumnSummary values = new ColumnSummary(ends, summary.rangeCount(), summary.isKnown(), false);
        return BloomForm.write(new ImageWriter(shape, List.of(values), allocator), new long[] {-1L});
    }
}

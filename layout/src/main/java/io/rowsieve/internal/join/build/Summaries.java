package io.rowsieve.internal.join.build;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.ValueSink;
import io.rowsieve.internal.join.ColumnSummary;
import io.rowsieve.internal.join.HeldKeys;
import io.rowsieve.internal.join.JoinColumn;
import io.rowsieve.internal.join.JoinImage;
import io.rowsieve.internal.join.NumberSummarizer;
import io.rowsieve.internal.join.Summarizer;
import io.rowsieve.internal.join.TextSummarizer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Leads each column of the keys to its {@link Summarizer}. */
final class Summaries implements ValueSink {
    private final List<Summarizer> columns;
    private int current;

    Summaries(List<JoinColumn> types) {
        columns = types.stream().map(Summarizer::of).toList();
    }

    /** Adds keys that are their own codes. */
    void addCodes(long[] codes, int count) {
        current = 0;
        numbers(codes, null, count);
    }

    void addAll(HeldKeys keys) {
        for (int index = 0; index < columns.size(); index++) {
            columns.get(index).addAll(keys.columns().get(index), keys.count());
        }
    }

    void addAll(JoinImage other) {
        for (int index = 0; index < columns.size(); index++) {
            columns.get(index).addAll(other.summary(index));
        }
    }

    List<ColumnSummary> finish() {
        return columns.stream().map(Summarizer::finish).toList();
    }

    @Override
    public boolean column(int index, long @Nullable [] nulls, Chunk chunk) {
        current = index;
        if (nulls != null) {
            columns.get(index).addNull();
        }
        return true;
    }

    @Override
    public void numbers(long[] low, long @Nullable [] high, int count) {
        ((NumberSummarizer) columns.get(current)).add(low, high, count);
    }

    @Override
    public void strings(ByteKeys group, int done) {
        ((TextSummarizer) columns.get(current)).add(group);
    }
}

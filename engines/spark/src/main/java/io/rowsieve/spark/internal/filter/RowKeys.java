package io.rowsieve.spark.internal.filter;

import io.rowsieve.JoinFilter;
import io.rowsieve.spark.internal.batch.GatheredKeys;
import io.rowsieve.spark.internal.batch.JoinKey;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;

/** Gives a builder the keys of an exchange's rows, a batch at a time. For one thread. */
final class RowKeys {
    private static final int BATCH_ROWS = 1024;

    private final JoinFilter.Builder builder;
    private final GatheredKeys batch;
    private boolean lacksAKey;

    RowKeys(JoinKey key, FilterCap cap) {
        this.builder = cap.newBuilder();
        this.batch = new GatheredKeys(key);
    }

    void add(InternalRow row) {
        lacksAKey = lacksAKey || batch.add(row) == GatheredKeys.Outcome.FAILED;
        if (batch.size() == BATCH_ROWS) {
            flush();
        }
    }

    /** Gives nothing if a row's key could not be worked out, since a filter without it might lose that row's matches. */
    Optional<JoinFilter.Builder> finish() {
        flush();
        return lacksAKey ? Optional.empty() : Optional.of(builder);
    }

    private void flush() {
        if (batch.size() > 0) {
            builder.add(batch.keys());
            batch.clear();
        }
    }
}

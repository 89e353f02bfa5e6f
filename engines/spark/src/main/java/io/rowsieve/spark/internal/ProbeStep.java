package io.rowsieve.spark.internal;

import io.rowsieve.Selection;
import java.io.Serializable;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** One term, as it is sent to the tasks. */
public interface ProbeStep extends Serializable {
    /** Returns the step with buffers of its own, for one task. {@code place} is the term's among the node's. */
    Sieve start(ProbeMetrics metrics, int place);

    /** Narrows the selection of each batch. For one thread. */
    interface Sieve {
        void narrow(ColumnarBatch batch, Selection rows);

        /** The share of rows that it has lately passed, by which sieves are ordered. By default it goes first. */
        default double passing() {
            return -1;
        }

        /** Whether it will hash the next batch's keys, which takes longer than a comparison. */
        default boolean isCostly() {
            return false;
        }

        /** Whether its only use is to spare the costly ones some rows. */
        default boolean isShortcut() {
            return false;
        }
    }
}

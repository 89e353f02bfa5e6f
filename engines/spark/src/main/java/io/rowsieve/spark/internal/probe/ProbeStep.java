package io.rowsieve.spark.internal.probe;

import io.rowsieve.Selection;
import java.io.Serializable;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** A term that is ready to be sent to the tasks. */
interface ProbeStep extends Term, Serializable {
    @Override
    default Optional<ProbeStep> prepare(SparkContext context) {
        return Optional.of(this);
    }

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

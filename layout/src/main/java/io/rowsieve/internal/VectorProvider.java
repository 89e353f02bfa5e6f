package io.rowsieve.internal;

import io.rowsieve.internal.batch.Lanes;
import org.jspecify.annotations.Nullable;

/** Offers the vector loops where they can run and win. It must load on a JVM that lacks the Vector API. */
public interface VectorProvider {
    /**
     * Whether vectors run.
     *
     * @param vectors the vector loops, or null if the scalar ones must do
     * @param vectorBits their width, or 0
     * @param reason why
     * @param advice how to get the vector loops, or empty
     */
    record Choice(@Nullable Lanes vectors, int vectorBits, String reason, String advice) {
        public static Choice scalar(String reason, String advice) {
            return new Choice(null, 0, reason, advice);
        }
    }

    /** If {@code forced}, the loops are offered even where they would be slow. */
    Choice choose(boolean forced);
}

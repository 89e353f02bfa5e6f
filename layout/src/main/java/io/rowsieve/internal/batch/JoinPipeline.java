package io.rowsieve.internal.batch;

import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.TupleColumn;

/**
 * Takes a batch of join keys to a filter or a builder, a chunk at a time, without the rows that a null rules out.
 * Columns and masks are passed as to {@link Sieve}, and {@code nullSafe} has a bit for each column that is.
 */
public final class JoinPipeline {
    /** Takes the keys of the scratch's chunk. */
    public interface Collector {
        void take(Lanes lanes, Scratch scratch, FlatColumn keys, int first);
    }

    private JoinPipeline() {}

    /** Hands over the rows of the mask, or none if any is bad. Returns whether a key of one column was null in any. */
    public static boolean collect(
            Lanes lanes,
            Scratch scratch,
            Collector target,
            Column keys,
            long nullSafe,
            int first,
            int size,
            long[] mask) {
        NullSplit rows = keys instanceof TupleColumn tuples
                ? Sieve.withoutNullParts(lanes, scratch, tuples, nullSafe, first, size, mask)
                : Sieve.splitEveryRow(lanes, scratch, keys, first, size, mask);
        scratch.keyCheck().checkValues(lanes, keys, first, size, rows.values);
        Chunk chunk = scratch.chunk();
        for (chunk.rewind(); chunk.advance(rows.values, size, lanes, JoinCoder.rowsToRevisit(lanes, keys)); ) {
            target.take(lanes, scratch, keys.flat(), chunk.locate(keys, first));
        }
        return rows.hasNulls;
    }

    /** Clears the mask's bit for each row that is surely absent. */
    public static void probe(
            Lanes lanes,
            Scratch scratch,
            ChunkTest filter,
            Column keys,
            long nullSafe,
            int first,
            int size,
            long[] mask) {
        if (keys instanceof TupleColumn tuples) {
            NullSplit rows = Sieve.withoutNullParts(lanes, scratch, tuples, nullSafe, first, size, mask);
            Sieve.narrow(lanes, scratch, filter, keys, first, size, rows.values);
            rows.copyTo(mask);
        } else {
            Sieve.narrow(lanes, scratch, filter, keys, first, size, mask);
        }
    }
}

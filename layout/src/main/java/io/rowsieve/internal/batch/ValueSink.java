package io.rowsieve.internal.batch;

import org.jspecify.annotations.Nullable;

/** Takes the values of a chunk's join keys from the {@link JoinCoder}, a column at a time. It changes none of them. */
public interface ValueSink {
    /**
     * Starts a column. The values that follow are those of its {@code chunk.count} rows that are not null.
     *
     * @param nulls the slots that are null, if any is. {@code chunk.slots} then lists the others
     * @return false if the sink can do without them
     */
    boolean column(int index, long @Nullable [] nulls, Chunk chunk);

    /**
     * Integers, ready hashes, or the codes of floats.
     *
     * @param high null if all fit a long
     */
    void numbers(long[] low, long @Nullable [] high, int count);

    /** The next byte strings, after the column's {@code done} first. */
    void strings(ByteKeys group, int done);
}

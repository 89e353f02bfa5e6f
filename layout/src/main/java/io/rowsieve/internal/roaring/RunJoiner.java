package io.rowsieve.internal.roaring;

import io.rowsieve.DeletionVector;
import java.util.function.LongConsumer;

/** Joins the ascending deleted positions of one range into the longest possible runs, deleted and live. */
public final class RunJoiner implements LongConsumer {
    public static final DeletionVector.RunConsumer IGNORE = (start, end) -> {};

    private final DeletionVector.RunConsumer deleted;
    private final DeletionVector.RunConsumer live;
    // The deleted run that is still growing. It is empty until the first deleted position.
    private long runStart;
    private long runEnd;

    public RunJoiner(long rangeStart, DeletionVector.RunConsumer deleted, DeletionVector.RunConsumer live) {
        this.deleted = deleted;
        this.live = live;
        runStart = rangeStart;
        runEnd = rangeStart;
    }

    @Override
    public void accept(long position) {
        add(position, position + 1);
    }

    void add(long start, long end) {
        if (start != runEnd) {
            reportUpTo(start);
            runStart = start;
        }
        runEnd = end;
    }

    /** Reports the growing deleted run, and the live run from there to {@code position}. */
    public void reportUpTo(long position) {
        if (runStart < runEnd) {
            deleted.accept(runStart, runEnd);
        }
        if (runEnd < position) {
            live.accept(runEnd, position);
        }
    }
}

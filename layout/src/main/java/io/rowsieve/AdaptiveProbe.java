package io.rowsieve;

/**
 * Probes a filter only while that pays. Once over 90% of the last 8,192 or more rows have passed, it pauses and lets
 * every row through, nulls too. It looks again after 65,536 rows, and after twice as many each time that the filter
 * still does not pay, up to a million.
 *
 * <p>It is not thread-safe: give each thread its own, over one shared filter.
 */
public final class AdaptiveProbe implements KeyFilter {
    private static final int WINDOW_ROWS = 1 << 13;
    private static final double MAX_PASSING = 0.9;
    private static final int FIRST_PAUSE_ROWS = 1 << 16;

    /** This bounds both the cost of looking, at under 1% of the probes, and how late a change in the data is seen. */
    private static final int MAX_PAUSE_ROWS = 1 << 20;

    private final KeyFilter filter;
    private final boolean mayPause;

    private long windowRows;
    private long windowPassed;
    private long pauseRowsLeft;
    private int nextPauseRows = FIRST_PAUSE_ROWS;

    /** Whether a null was a key in the last probe, so that a pause must let it through as well. */
    private boolean nullIsKey;

    private long rowsProbed;
    private long rowsRemoved;
    private long rowsSkipped;

    private AdaptiveProbe(KeyFilter filter, boolean mayPause) {
        this.filter = filter;
        this.mayPause = mayPause;
    }

    /**
     * {@return a probe that never pauses an {@linkplain JoinFilter#isExact() exact} filter} That may be standing in for
     * a semi-join, with nothing after it to drop the rows that have no match.
     *
     * @param filter the filter
     */
    public static AdaptiveProbe of(KeyFilter filter) {
        boolean exact = (filter instanceof JoinFilter join && join.isExact())
                || (filter instanceof AdaptiveProbe probe && !probe.mayPause);
        return new AdaptiveProbe(filter, !exact);
    }

    /**
     * {@return a probe that may pause any filter} Take it when a join follows, and checks each row again.
     *
     * @param filter the filter
     */
    public static AdaptiveProbe evenIfExact(KeyFilter filter) {
        return new AdaptiveProbe(filter, true);
    }

    /** {@inheritDoc} While it is paused, the keys are not read. */
    @Override
    public void mightContain(Keys keys, Selection rows) {
        rows.checkSize(keys.size(), "the keys");
        if (skipIfPaused(rows)) {
            return;
        }
        int offered = rows.count();
        filter.mightContain(keys, rows);
        nullIsKey = rows.nullRow().isKey();
        int passed = rows.count();
        rowsProbed += offered;
        rowsRemoved += offered - passed;
        windowRows += offered;
        windowPassed += passed;
        if (windowRows >= WINDOW_ROWS) {
            endWindow();
        }
    }

    /**
     * Lets a batch through if the probe is paused, as {@link #mightContain} would. That spares making its keys.
     *
     * @param rows the batch's selected rows, which stay selected
     * @return whether it did; if not, nothing has changed, and the batch is yet to be probed
     */
    public boolean skipIfPaused(Selection rows) {
        if (!isPaused()) {
            return false;
        }
        int offered = rows.count();
        pauseRowsLeft -= offered;
        rowsSkipped += offered;
        rows.nullRow().probed(nullIsKey, nullIsKey);
        return true;
    }

    /** {@return whether the next batch will go through unprobed} */
    public boolean isPaused() {
        return pauseRowsLeft > 0;
    }

    /** {@return how many selected rows were probed so far} */
    public long rowsProbed() {
        return rowsProbed;
    }

    /** {@return how many of those were removed} */
    public long rowsRemoved() {
        return rowsRemoved;
    }

    /** {@return how many selected rows went through unprobed} */
    public long rowsSkipped() {
        return rowsSkipped;
    }

    @Override
    public String toString() {
        return "AdaptiveProbe[" + rowsProbed + " probed, " + rowsRemoved + " removed, " + rowsSkipped + " skipped]";
    }

    private void endWindow() {
        if (mayPause && (double) windowPassed > MAX_PASSING * (double) windowRows) {
            pauseRowsLeft = nextPauseRows;
            nextPauseRows = Math.min(MAX_PAUSE_ROWS, 2 * nextPauseRows);
        } else {
            nextPauseRows = FIRST_PAUSE_ROWS;
        }
        windowRows = 0;
        windowPassed = 0;
    }
}

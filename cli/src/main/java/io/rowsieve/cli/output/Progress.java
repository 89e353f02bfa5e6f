package io.rowsieve.cli.output;

import java.io.PrintStream;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A line on the terminal that appears once work has taken a second, and is wiped when the work ends. */
public final class Progress implements AutoCloseable {
    public static final long UNKNOWN = -1;

    private static final long FIRST_AFTER_NANOS = 1_000_000_000;
    private static final long REDRAW_NANOS = 200_000_000;

    private @Nullable PrintStream terminal;
    private final String activity;
    private final long total;
    private final LongSupplier nanoClock;
    private long due;
    private int widthShown;

    Progress(@Nullable PrintStream terminal, String activity, long total, LongSupplier nanoClock) {
        this.terminal = terminal;
        this.activity = activity;
        this.total = total;
        this.nanoClock = nanoClock;
        this.due = nanoClock.getAsLong() + FIRST_AFTER_NANOS;
    }

    /** Reports {@code done} of the total, which came to {@code count} of the things that the activity names. */
    public void update(long done, long count) {
        if (terminal == null || nanoClock.getAsLong() - due < 0) {
            return;
        }
        due = nanoClock.getAsLong() + REDRAW_NANOS;
        String share = total > 0 ? " (" + Math.min(100, (long) (100.0 * done / total)) + "%)" : "";
        String line = activity + ": " + Text.count(count) + share;
        terminal.print("\r" + line);
        widthShown = Math.max(widthShown, line.length());
    }

    /** Clears the line for a message. The next update draws it again. */
    void wipe() {
        if (terminal != null && widthShown > 0) {
            terminal.print("\r" + " ".repeat(widthShown) + "\r");
            widthShown = 0;
        }
    }

    /** Wipes the line for good. */
    @Override
    public void close() {
        wipe();
        terminal = null;
    }
}

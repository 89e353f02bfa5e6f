package io.rowsieve;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Lends scratch space to the calls that take no selection. Kept in each filter it would outweigh a small one, and in
 * each thread it would be made anew for every virtual thread. A selection that is not given back is only garbage.
 */
final class SpareSelections {
    /** One that a huge batch has grown is not kept. */
    private static final long MAX_BYTES = 512 * 1024;

    /** References this far apart lie in different cache lines. */
    private static final int STRIDE = 16;

    private static final int SLOTS = 2 * Runtime.getRuntime().availableProcessors();
    private static final AtomicReferenceArray<@Nullable Selection> SPARES = new AtomicReferenceArray<>(SLOTS * STRIDE);

    private SpareSelections() {}

    static Selection borrow() {
        for (int tried = 0; tried < SLOTS; tried++) {
            int slot = slot(tried);
            Selection spare = SPARES.get(slot);
            if (spare != null && SPARES.compareAndSet(slot, spare, null)) {
                return spare;
            }
        }
        return new Selection();
    }

    static void giveBack(Selection rows) {
        if (rows.bytesHeld() > MAX_BYTES) {
            return;
        }
        for (int tried = 0; tried < SLOTS; tried++) {
            if (SPARES.compareAndSet(slot(tried), null, rows)) {
                return;
            }
        }
    }

    /** Each thread starts at a slot of its own, and so mostly gets back what is still in its CPU's cache. */
    private static int slot(int tried) {
        return Math.floorMod(System.identityHashCode(Thread.currentThread()) + tried, SLOTS) * STRIDE;
    }
}

package io.rowsieve.internal;

import io.rowsieve.internal.batch.Lanes;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the scalar loops until the time lost by that equals what starting the chosen ones costs, and those from
 * then on. A short job so never pays for vectors, and a long one pays at most twice.
 *
 * <p>Vector code runs tens of times slower than scalar code until C2 has compiled it. Compiling it on the side, from a
 * few chunks or in a thread of its own, was slower on two cores than this plain rule.
 */
public final class ScalarStart {
    private final Lanes scalar;
    private final Supplier<Lanes> chosen;
    private final AtomicLong workLeft;
    private final AtomicBoolean switching = new AtomicBoolean();
    private volatile @Nullable Lanes settled;

    /** {@code chosen} is asked once, by the call that passes {@code work}. */
    public ScalarStart(Lanes scalar, long work, Supplier<Lanes> chosen) {
        this.scalar = scalar;
        this.workLeft = new AtomicLong(work);
        this.chosen = chosen;
    }

    /** The lanes for a call. While one thread loads the chosen ones, the others go on with the scalar. */
    public Lanes lanesFor(long work) {
        Lanes lanes = settled;
        if (lanes != null) {
            return lanes;
        }
        if (workLeft.addAndGet(-work) >= 0 || !switching.compareAndSet(false, true)) {
            return scalar;
        }
        lanes = chosen.get();
        settled = lanes;
        return lanes;
    }

    /** Whether a call that came now would get the scalar lanes. */
    public boolean givesScalar() {
        return lanesFor(0).equals(scalar);
    }

    /** Has the next call switch, whatever work is left. */
    public void end() {
        workLeft.set(-1);
    }
}

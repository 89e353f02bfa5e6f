package io.rowsieve;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.VectorProvider;

/**
 * Which code runs in this JVM, and why. All backends give identical results. The choice is made once, and
 * {@code -Drowsieve.backend=scalar} or {@code =vector} forces it. Unless it is forced, the vector backend runs the
 * scalar code for a JVM's first 134 million keys, which is quicker than compiling its own. Immutable.
 */
public final class Backend {
    private final VectorProvider.Choice choice;

    private Backend(VectorProvider.Choice choice) {
        this.choice = choice;
    }

    /**
     * {@return the backend of this JVM}
     *
     * @throws IllegalStateException if the forced backend cannot run, or {@code rowsieve-kernel} is missing
     */
    public static Backend current() {
        return new Backend(Backends.choice());
    }

    /**
     * {@return whether a batch would run on the Vector API now} Unlike {@link #isVector()}, it is false during the
     * scalar start. Asking does not end that, and is cheap enough for every batch.
     *
     * @throws IllegalStateException as {@link #current()} does
     */
    public static boolean runsVectorLoops() {
        return Backends.runsVectors();
    }

    /** {@return {@code vector} or {@code scalar}} */
    public String name() {
        return isVector() ? "vector" : "scalar";
    }

    /** {@return whether batches run on the Vector API, once the scalar start is over} */
    public boolean isVector() {
        return vectorBits() != 0;
    }

    /** {@return the width of the vectors in bits, or 0 for the scalar backend} */
    public int vectorBits() {
        return choice.vectorBits();
    }

    /** {@return whether off-heap memory is held in segments, which have no 2 GiB limit, as on JDK 22 and later} */
    public boolean usesSegments() {
        return Backends.storage().usesSegments();
    }

    /** {@return why this backend was chosen, in words for people} */
    public String reason() {
        return choice.reason();
    }

    /** {@return how to get the vector backend, or an empty string if it runs or cannot be had} */
    public String advice() {
        return choice.advice();
    }

    @Override
    public String toString() {
        return name() + " (" + reason() + ")";
    }
}

package io.rowsieve.kernel.internal.segment;

import io.rowsieve.fallback.ScalarLanes;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.kernel.internal.vector.ArrayVectors;
import io.rowsieve.kernel.internal.vector.Capabilities;
import io.rowsieve.kernel.internal.vector.Species;

/** Offers {@link SegmentLanes}. This class itself names no vector type. */
public final class SegmentVectors extends ArrayVectors {
    // The API is incubating. On a later JDK the loops must first agree with the scalar ones.
    private static final int LAST_TESTED_JDK = 25;

    public SegmentVectors() {}

    @Override
    protected Choice offer(Capabilities cpu, String reason) {
        Lanes lanes = new SegmentLanes(cpu);
        if (Runtime.version().feature() > LAST_TESTED_JDK && !SelfCheck.agree(lanes, new ScalarLanes())) {
            return Choice.scalar("this JDK's Vector API gives other results than JDK 25's", "upgrade Rowsieve");
        }
        return new Choice(lanes, Species.BITS, reason, "");
    }
}

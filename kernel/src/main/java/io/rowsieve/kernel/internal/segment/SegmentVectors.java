package io.rowsieve.kernel.internal.segment;

import io.rowsieve.fallback.ScalarLanes;
import io.rowsieve.internal.VectorProvider;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.kernel.internal.vector.Capabilities;
import io.rowsieve.kernel.internal.vector.Species;
import io.rowsieve.kernel.internal.vector.VectorSupport;

/** Offers {@link SegmentLanes}. This class itself names no vector type. */
public final class SegmentVectors implements VectorProvider {
    // The API is incubating. On a later JDK the stages must first agree with the scalar ones.
    private static final int LAST_TESTED_JDK = 25;

    public SegmentVectors() {}

    @Override
    public Choice choose(boolean forced) {
        try {
            Choice refusal = VectorSupport.refusal(forced);
            return refusal != null ? refusal : offer(forced);
        } catch (LinkageError e) {
            return Choice.scalar("this JVM lacks something that the vector backend needs: " + e, "use a full JDK 25");
        }
    }

    private static Choice offer(boolean forced) {
        int bits = Species.BITS;
        Lanes lanes = new SegmentLanes(Capabilities.of(VectorSupport.ARCHITECTURE, bits));
        if (Runtime.version().feature() > LAST_TESTED_JDK && !SelfCheck.agree(lanes, new ScalarLanes())) {
            return Choice.scalar("this JDK's Vector API gives other results than JDK 25's", "upgrade Rowsieve");
        }
        String cause = forced ? "forced by -Drowsieve.backend=vector" : "the Vector API is available";
        return new Choice(lanes, bits, cause + ", with " + bits + "-bit vectors", "");
    }
}

package io.rowsieve.kernel.internal.vector;

import io.rowsieve.internal.VectorProvider;

/** Offers {@link VectorLanes}, which is all that JDK 21 can run. This class itself names no vector type. */
public class ArrayVectors implements VectorProvider {
    public ArrayVectors() {}

    @Override
    public final Choice choose(boolean forced) {
        try {
            Choice refusal = VectorSupport.refusal(forced);
            if (refusal != null) {
                return refusal;
            }
            String cause = forced ? "forced by -Drowsieve.backend=vector" : "the Vector API is available";
            return offer(
                    Capabilities.current(),
                    cause + ", with " + Species.BITS + "-bit vectors"
                            + (forced ? "" : " once a job is long enough to repay them"));
        } catch (LinkageError e) {
            return Choice.scalar("this JVM lacks something that the vector backend needs: " + e, "use a full JDK");
        }
    }

    protected Choice offer(Capabilities cpu, String reason) {
        return new Choice(new VectorLanes(cpu), Species.BITS, reason, "");
    }
}

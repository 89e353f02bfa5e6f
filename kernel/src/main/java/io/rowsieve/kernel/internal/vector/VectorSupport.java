package io.rowsieve.kernel.internal.vector;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.rowsieve.fallback.ScalarLanes;
import io.rowsieve.internal.Platform.Choice;
import io.rowsieve.internal.Platforms;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.kernel.internal.segment.SelfCheck;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the vector stages run. Without compiler support the Vector API still gives right answers, but tens of
 * times slower than scalar code, so any doubt means scalar. This class itself names no vector type.
 */
public final class VectorSupport {
    // The API is incubating. On a later JDK the stages must first agree with the scalar ones.
    private static final int LAST_TESTED_JDK = 25;

    private VectorSupport() {}

    public static Choice choose() {
        String forced = Platforms.forcedBackend();
        if (forced.equals("scalar")) {
            return scalar("forced by -Drowsieve.backend=scalar", "remove -Drowsieve.backend=scalar");
        }
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return scalar(
                    "the module jdk.incubator.vector is not loaded",
                    "start the JVM with --add-modules jdk.incubator.vector");
        }
        try {
            Choice slow = forced.isEmpty() ? whereVectorsLose() : null;
            if (slow != null) {
                return slow;
            }
            int bits = Species.BITS;
            if (bits == 0) {
                return scalar(
                        "the vectors have fewer than 128 bits, or -Drowsieve.vectorBits is not 128, 256 or 512", "");
            }
            if (Runtime.version().feature() > LAST_TESTED_JDK && !SelfCheck.agree(vectorLanes(), ScalarLanes.SCALAR)) {
                return scalar("this JDK's Vector API gives other results than JDK 25's", "upgrade Rowsieve");
            }
            String cause = forced.isEmpty() ? "the Vector API is available" : "forced by -Drowsieve.backend=vector";
            return new Choice(bits, cause + ", with " + bits + "-bit vectors", "");
        } catch (LinkageError e) {
            return scalar("this JVM lacks something that the vector backend needs: " + e, "use a full JDK 25");
        }
    }

    public static Lanes vectorLanes() {
        return VectorLanes.create();
    }

    private static @Nullable Choice whereVectorsLose() {
        if (!System.getProperty("java.vm.info", "").matches("(mixed|compiled) mode(?!.*emulated-client).*")
                || !flag("UseJVMCICompiler", "false").equals("false")
                || !flag("TieredStopAtLevel", "").equals("4")) {
            return scalar("HotSpot's C2 compiler is not in use", "use a HotSpot JVM with its default compilers");
        }
        if (Species.X86) {
            return Integer.parseInt(flag("UseAVX", "0")) < 2
                    ? scalar("the CPU or -XX:UseAVX offers no AVX2", "")
                    : null;
        }
        return System.getProperty("os.arch", "").equals("aarch64")
                ? null
                : scalar("the vector stages are written for x86-64 and AArch64", "");
    }

    private static String flag(String name, String absent) {
        try {
            HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return vm == null ? absent : vm.getVMOption(name).getValue();
        } catch (IllegalArgumentException noSuchFlag) {
            return absent;
        }
    }

    private static Choice scalar(String reason, String advice) {
        return new Choice(0, reason, advice);
    }
}

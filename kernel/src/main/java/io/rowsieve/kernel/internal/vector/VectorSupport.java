package io.rowsieve.kernel.internal.vector;

import static io.rowsieve.internal.VectorProvider.Choice.scalar;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.rowsieve.internal.VectorProvider.Choice;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the vector loops run. Without compiler support the Vector API still gives right answers, but tens of
 * times slower than scalar code, so any doubt means scalar. This class itself names no vector type.
 */
public final class VectorSupport {
    public static final String ARCHITECTURE = System.getProperty("os.arch", "");

    private VectorSupport() {}

    /** Why the vector loops must not run, or null if they may. */
    public static @Nullable Choice refusal(boolean forced) {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return scalar(
                    "the module jdk.incubator.vector is not loaded",
                    "start the JVM with --add-modules jdk.incubator.vector");
        }
        Choice slow = forced ? null : whereVectorsLose();
        if (slow != null) {
            return slow;
        }
        return Species.BITS == 0
                ? scalar("the vectors have fewer than 128 bits, or -Drowsieve.vectorBits is not 128, 256 or 512", "")
                : null;
    }

    private static @Nullable Choice whereVectorsLose() {
        if (!System.getProperty("java.vm.info", "").matches("(mixed|compiled) mode(?!.*emulated-client).*")
                || !flag("UseJVMCICompiler", "false").equals("false")
                || !flag("TieredStopAtLevel", "").equals("4")) {
            return scalar("HotSpot's C2 compiler is not in use", "use a HotSpot JVM with its default compilers");
        }
        if (Capabilities.isX86(ARCHITECTURE)) {
            return Integer.parseInt(flag("UseAVX", "0")) < 2
                    ? scalar("the CPU or -XX:UseAVX offers no AVX2", "")
                    : null;
        }
        return ARCHITECTURE.equals("aarch64")
                ? null
                : scalar("the vector loops are written for x86-64 and AArch64", "");
    }

    private static String flag(String name, String absent) {
        try {
            HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return vm == null ? absent : vm.getVMOption(name).getValue();
        } catch (IllegalArgumentException noSuchFlag) {
            return absent;
        }
    }
}

package io.rowsieve.jmh.compare;

import io.rowsieve.jmh.Contest;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The JVM that a side runs in.
 *
 * @param jdk 17, 21, or 25 for the JDK that this runs on
 * @param backend the backend that must be found running
 * @param flag a JVM flag under study, or an empty string
 * @param jars the folder of an earlier commit's jars to run, or an empty string for this checkout's classes
 */
record Jvm(int jdk, String backend, String flag, String jars) {
    private static final String OWN_CLASS_PATH = System.getProperty("java.class.path");

    static final Jvm DEFAULT = new Jvm(25, "vector", "");
    static final Jvm JDK_17 = new Jvm(17, "scalar", "");
    static final Jvm JDK_21 = new Jvm(21, "vector", "");

    /** For a peer that allocates more in one call than the usual young generation holds. */
    static final Jvm ROOMY = new Jvm(25, "vector", "-Xmn512m");

    /** The heap is not touched until it is used. The young generation is small, so that warm-up pages all of it in. */
    private static final List<String> HEAP = List.of("-Xms768m", "-Xmx768m", "-Xmn32m", "-XX:+UseSerialGC");

    Jvm(int jdk, String backend, String flag) {
        this(jdk, backend, flag, "");
    }

    /** Returns a JVM with the flag, in which Rowsieve may choose either backend. */
    static Jvm with(String flag) {
        return new Jvm(25, Contest.ANY_BACKEND, flag);
    }

    Jvm scalar() {
        return new Jvm(jdk, "scalar", flag, jars);
    }

    Jvm running(String otherJars) {
        return new Jvm(jdk, backend, flag, otherJars);
    }

    /** The benchmarks and the peers, with either this checkout's modules or the earlier jars. */
    String classPath() {
        if (jars.isEmpty()) {
            return OWN_CLASS_PATH;
        }
        Path benchmarks = Path.of("jmh").toAbsolutePath();
        Stream<String> rest = Stream.of(OWN_CLASS_PATH.split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar") || Path.of(entry).startsWith(benchmarks));
        return Stream.concat(Stream.of(jars + File.separator + "*"), rest)
                .collect(Collectors.joining(File.pathSeparator));
    }

    boolean mayUseVectors() {
        return !backend.equals("scalar");
    }

    String executable() {
        String home = System.getProperty(jdk == 25 ? "java.home" : "rowsieve.jmh.jdk" + jdk, "");
        if (home.isEmpty()) {
            throw new IllegalStateException("no JDK " + jdk + " was found: install one, or set JAVA" + jdk + "_HOME");
        }
        return Path.of(home, "bin", "java").toString();
    }

    /**
     * Returns the command-line flags. Extra ones may change the choice of backend, so it is then only noted.
     *
     * @param skipScalarStart whether vectors run from the first row. A warm-up is too short to reach them otherwise
     */
    List<String> flags(List<String> extra, boolean skipScalarStart) {
        List<String> flags = new ArrayList<>(HEAP);
        if (jdk >= 21) {
            flags.add("--add-modules=jdk.incubator.vector");
            if (!mayUseVectors() || (skipScalarStart && backend.equals("vector"))) {
                flags.add("-Drowsieve.backend=" + backend);
            }
        }
        if (jdk >= 25) {
            flags.add("--enable-native-access=ALL-UNNAMED");
            flags.add("--sun-misc-unsafe-memory-access=allow");
        }
        flags.add("-D" + Contest.EXPECTED_BACKEND + "=" + (extra.isEmpty() ? backend : Contest.ANY_BACKEND));
        flags.add("-D" + Contest.EXPECTED_JARS + "=" + jars);
        if (!flag.isEmpty()) {
            flags.add(flag);
        }
        flags.addAll(extra);
        return flags;
    }
}

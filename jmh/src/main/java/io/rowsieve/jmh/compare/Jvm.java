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
 * @param backend the backend that must be found running
 * @param flag a JVM flag under study, or an empty string
 * @param jars the folder of an earlier commit's jars to run, or an empty string for this checkout's classes
 */
record Jvm(boolean jdk17, String backend, String flag, String jars) {
    private static final String OWN_CLASS_PATH = System.getProperty("java.class.path");

    static final Jvm DEFAULT = new Jvm(false, "vector", "");
    static final Jvm JDK_17 = new Jvm(true, "scalar", "");

    /** For a peer that allocates more in one call than the usual young generation holds. */
    static final Jvm ROOMY = new Jvm(false, "vector", "-Xmn512m");

    /** The heap is not touched until it is used. The young generation is small, so that warm-up pages all of it in. */
    private static final List<String> HEAP = List.of("-Xms768m", "-Xmx768m", "-Xmn32m", "-XX:+UseSerialGC");

    Jvm(boolean jdk17, String backend, String flag) {
        this(jdk17, backend, flag, "");
    }

    /** Returns a JVM with the flag, in which Rowsieve may choose either backend. */
    static Jvm with(String flag) {
        return new Jvm(false, Contest.ANY_BACKEND, flag);
    }

    Jvm scalar() {
        return new Jvm(jdk17, "scalar", flag, jars);
    }

    Jvm running(String otherJars) {
        return new Jvm(jdk17, backend, flag, otherJars);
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
        String home = System.getProperty(jdk17 ? "rowsieve.jmh.jdk17" : "java.home", "");
        if (home.isEmpty()) {
            throw new IllegalStateException("no JDK 17 was found: install one, or set JAVA17_HOME");
        }
        return Path.of(home, "bin", "java").toString();
    }

    /** Returns the command-line flags. Extra ones may change the choice of backend, so it is then only noted. */
    List<String> flags(List<String> extra) {
        List<String> flags = new ArrayList<>(HEAP);
        if (!jdk17) {
            flags.add("--add-modules=jdk.incubator.vector");
            flags.add("--enable-native-access=ALL-UNNAMED");
            flags.add("--sun-misc-unsafe-memory-access=allow");
            if (!mayUseVectors()) {
                flags.add("-Drowsieve.backend=scalar");
            }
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

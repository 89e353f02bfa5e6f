package io.rowsieve.jmh.compare;

import io.rowsieve.jmh.Contest;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

    /** The class path of the JMH benchmarks. */
    String classPath() {
        return classPath(Path.of("jmh", "target", "classes").toAbsolutePath(), OWN_CLASS_PATH);
    }

    /** The benchmarks and their dependencies, among which this checkout's modules are those that are not jars. */
    String classPath(Path benchmarks, String dependencies) {
        List<String> entries = new ArrayList<>(List.of(benchmarks.toString()));
        if (!jars.isEmpty()) {
            // The build for Spark 3.5 has classes of the same names as that for Spark 4.
            Stream.of(new File(jars).listFiles((folder, jar) -> !jar.startsWith("rowsieve-spark-3")))
                    .map(File::toString)
                    .sorted()
                    .forEach(entries::add);
        }
        Stream.of(dependencies.split(File.pathSeparator))
                .filter(entry -> jars.isEmpty() || entry.endsWith(".jar"))
                .forEach(entries::add);
        return String.join(File.pathSeparator, entries);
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

    /** With {@code skipScalarStart}, vectors run from the first row. A warm-up is too short to reach them otherwise. */
    List<String> backendFlags(boolean skipScalarStart) {
        List<String> flags = new ArrayList<>();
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
        return flags;
    }

    /** Returns the flags for a JMH benchmark. Extra ones may change the choice of backend, so it is then only noted. */
    List<String> flags(List<String> extra, boolean skipScalarStart) {
        List<String> flags = new ArrayList<>(HEAP);
        flags.addAll(backendFlags(skipScalarStart));
        flags.add("-D" + Contest.EXPECTED_BACKEND + "=" + (extra.isEmpty() ? backend : Contest.ANY_BACKEND));
        flags.add("-D" + Contest.EXPECTED_JARS + "=" + jars);
        if (!flag.isEmpty()) {
            flags.add(flag);
        }
        flags.addAll(extra);
        return flags;
    }
}

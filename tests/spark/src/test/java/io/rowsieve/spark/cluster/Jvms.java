package io.rowsieve.spark.cluster;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Prepares JVMs that have this one's flags and environment. */
final class Jvms {
    private Jvms() {}

    static ProcessBuilder withClassPath(String classPath, String... mainClassAndArguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of(mainClassAndArguments));
        ProcessBuilder jvm = new ProcessBuilder(command);
        jvm.environment().put("CLASSPATH", classPath);
        jvm.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        return jvm;
    }
}

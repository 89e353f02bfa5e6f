package io.rowsieve.spark.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.invariants.Nodes;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Submits a job as a user would. Only {@code --jars} brings Rowsieve to the driver and to the executors' JVMs. */
class PackagedJarIT {
    private static final String PACKAGED_JAR = System.getProperty("rowsieve.spark.jar");

    @TempDir
    Path directory;

    @Test
    void holdsNobodyElsesClasses() throws IOException {
        try (JarFile jar = new JarFile(PACKAGED_JAR)) {
            List<String> foreign = jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith(".class") && !name.startsWith("io/rowsieve/"))
                    .toList();
            assertEquals(List.of(), foreign);
        }
    }

    @Test
    void runsOnExecutorsInOtherJvms() throws IOException, InterruptedException {
        Properties seen = submit();

        assertEquals("[[1000,9990000]]", seen.getProperty("stockJoin"));
        assertEquals(seen.getProperty("stockJoin"), seen.getProperty("join"));
        assertEquals("20000", seen.getProperty("numInputRows"));
        boolean vector = Runtime.version().feature() >= 21;
        assertEquals(vector, Long.parseLong(seen.getProperty("numVectorTasks")) > 0);
        assertEquals(!vector, Long.parseLong(seen.getProperty("numScalarTasks")) > 0);
        assertEquals("[[15000,149995000]]", seen.getProperty("live"));
        assertEquals("5000", seen.getProperty("numDeletedRows"));
        assertEquals("[[334,3336660]]", seen.getProperty("retriedJoin"));
        assertEquals("true", seen.getProperty("retried"));
        assertEquals("true", seen.getProperty("executorsHeldFilters"));
        assertTrue(Long.parseLong(seen.getProperty("droppedByJoinFilters")) > 19_000, seen::toString);
        assertEquals("[100, 100 filtered]", seen.getProperty("beforeTheLoss"));
        assertEquals("[100, 100 filtered]", seen.getProperty("afterTheLoss"));
        for (String format : List.of("parquet", "orc", "delta", "iceberg")) {
            assertEquals(
                    "[[21009]] skipped, [[19999], [19998]] skipped", seen.getProperty("skipping " + format), format);
        }
        assertEquals("true", seen.getProperty("sameBytes"));
        assertEquals("20000", seen.getProperty("keptInBatches"));
        assertEquals("20000", seen.getProperty("keptRowByRow"));
    }

    private Properties submit() throws IOException, InterruptedException {
        Path log = directory.resolve("log");
        Process driver = Jvms.withClassPath(
                        libraries(),
                        "org.apache.spark.deploy.SparkSubmit",
                        "--master=" + BareClusterManager.MASTER,
                        "--jars=" + PACKAGED_JAR,
                        "--conf=spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension,io.rowsieve.spark.RowsieveExtensions",
                        "--conf=spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
                        "--conf=spark.databricks.delta.snapshotPartitions=1",
                        "--conf=spark.local.dir=" + directory,
                        "--class=" + ClusterJob.class.getName(),
                        packageJob().toString())
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            boolean succeeded = driver.waitFor(10, MINUTES) && driver.exitValue() == 0;
            assertTrue(succeeded, Files.readString(log));
        } finally {
            driver.descendants().forEach(ProcessHandle::destroyForcibly);
            driver.destroyForcibly();
        }
        Properties seen = new Properties();
        try (Reader report = Files.newBufferedReader(directory.resolve("report.properties"))) {
            seen.load(report);
        }
        return seen;
    }

    /** This JVM's class path without anything of Rowsieve. */
    private static String libraries() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry ->
                        entry.endsWith(".jar") && !new File(entry).getName().startsWith("rowsieve-"))
                .collect(joining(File.pathSeparator));
    }

    private Path packageJob() throws IOException {
        Path path = directory.resolve("job.jar");
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(path))) {
            for (Class<?> type : List.of(
                    ClusterJob.class,
                    RetriedJoin.class,
                    LostExecutor.class,
                    BareClusterManager.class,
                    Jvms.class,
                    Sessions.class,
                    Nodes.class,
                    Plans.class)) {
                String name = type.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new JarEntry(name));
                try (InputStream bytes = type.getClassLoader().getResourceAsStream(name)) {
                    bytes.transferTo(jar);
                }
            }
            jar.putNextEntry(new JarEntry("META-INF/services/" + ExternalClusterManager.class.getName()));
            jar.write(BareClusterManager.class.getName().getBytes(UTF_8));
        }
        return path;
    }
}

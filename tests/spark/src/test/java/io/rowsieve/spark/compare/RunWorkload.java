package io.rowsieve.spark.compare;

import io.rowsieve.Backend;
import io.rowsieve.spark.RowsieveExtensions;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;

/** Runs a workload. {@code jmh/compare} starts it, in the root of the checkout. */
public final class RunWorkload {
    private RunWorkload() {}

    /** Takes the simple name of a {@link Workload}, then {@code write}, {@code quick} or {@code full}. */
    public static void main(String[] args) throws Exception {
        Workload workload = Class.forName(Workload.class.getPackageName() + "." + args[0])
                .asSubclass(Workload.class)
                .getDeclaredConstructor()
                .newInstance();
        Backend backend = Backend.current();
        if (backend.isVector() != Runtime.version().feature() >= 21) {
            throw new IllegalStateException("this is not the JDK's usual backend: " + backend.reason());
        }
        if (!args[1].equals("write")) {
            try (SparkSession session = start(workload)) {
                workload.time(session, args[1].equals("quick"));
            }
        } else if (!Files.exists(workload.tables)) {
            // The folder appears whole, so that an interrupted run is not taken for a finished one.
            Path partial = Path.of(workload.tables + ".partial");
            FileUtils.deleteDirectory(partial.toFile());
            try (SparkSession session = start(workload)) {
                workload.write(session, partial);
            }
            Files.move(partial, workload.tables);
        }
    }

    private static SparkSession start(Workload workload) {
        return workload.builder()
                .master("local[" + workload.cores() + "]")
                .withExtensions(new RowsieveExtensions())
                .getOrCreate();
    }
}

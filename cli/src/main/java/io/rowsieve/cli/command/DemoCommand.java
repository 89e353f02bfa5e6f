package io.rowsieve.cli.command;

import io.rowsieve.Backend;
import io.rowsieve.OffHeap;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Progress;
import io.rowsieve.cli.output.Row;
import io.rowsieve.cli.output.Text;
import io.rowsieve.internal.Backends;
import java.util.BitSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Scan off-heap rows through an Iceberg deletion vector and a Spark join filter, and check the"
                + " survivors row by row.",
        footer = {"  rowsieve demo", "  rowsieve demo --rows 50000000 --json"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class DemoCommand implements Subcommand {
    private static final int MOST_ROWS = 250_000_000;
    private static final int TIMED_SCANS = 3;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "The rows to scan, 8 bytes of memory each. Default: ${DEFAULT-VALUE}.")
    int rows = DemoScan.ROWS;

    @Mixin
    JsonOption json;

    @Override
    public void run(Console console) {
        if (rows < 1 || rows > MOST_ROWS) {
            throw Failure.usage("--rows must lie between 1 and " + MOST_ROWS + ", not " + rows);
        }
        // The scans would otherwise be over before the JVM moved to vectors.
        Backends.endScalarStart();
        Row result;
        // Each row is made, scanned, checked, and scanned again for each timing.
        try (OffHeap memory = OffHeap.open();
                Progress progress = console.progress("rows handled", (3L + TIMED_SCANS) * rows)) {
            result = measure(new DemoScan(memory, rows, progress));
        }
        json.print(console.out(), result);
    }

    private Row measure(DemoScan scan) {
        BitSet survivors = scan.survivors();
        BitSet expected = scan.survivorsRowByRow();
        if (!survivors.equals(expected)) {
            survivors.xor(expected);
            throw Failure.data("demo", "the scan and the row-by-row pass differ at row " + survivors.nextSetBit(0));
        }
        long bestNanos = Long.MAX_VALUE;
        for (int i = 0; i < TIMED_SCANS; i++) {
            long start = System.nanoTime();
            long count = scan.countSurvivors();
            bestNanos = Math.min(bestNanos, Math.max(1, System.nanoTime() - start));
            if (count != expected.cardinality()) {
                throw Failure.data("demo", "a timed scan kept " + count + " rows, not " + expected.cardinality());
            }
        }
        Backend backend = Backend.current();
        long deleted = scan.deletedRows();
        long filtered = rows - deleted - survivors.cardinality();
        long rate = (long) (rows * 1e9 / bestNanos);
        return new Row()
                .add("backend", backend.name(), backend.name() + " (" + backend.reason() + ")")
                .text("loops", Backend.runsVectorLoops() ? "vector" : "scalar")
                .text("advice", backend.advice().isEmpty() ? null : backend.advice())
                .add("rows", rows, Text.count(rows) + " off-heap join keys")
                .add("deleted", deleted, Text.count(deleted) + " by a deletion vector that Iceberg wrote")
                .add("filtered", filtered, Text.count(filtered) + " by a join filter that Spark wrote")
                .count("survivors", survivors.cardinality())
                .add("checked", true, "a row-by-row pass keeps the same rows")
                .add("rows_per_second", rate, Text.count(rate) + " (one thread, best of " + TIMED_SCANS + " scans)");
    }
}

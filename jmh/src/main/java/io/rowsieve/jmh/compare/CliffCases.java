package io.rowsieve.jmh.compare;

import io.rowsieve.jmh.Data;
import io.rowsieve.jmh.DeletesBenchmark;
import io.rowsieve.jmh.Deletions;
import io.rowsieve.jmh.ParallelBuildBenchmark;
import io.rowsieve.jmh.ProbeBenchmark;
import io.rowsieve.jmh.SharedProbeBenchmark;
import io.rowsieve.jmh.SparseSelectionBenchmark;
import io.rowsieve.jmh.compare.Side.Manner;
import java.util.ArrayList;
import java.util.List;

/** Unusual situations, in which the chosen backend should be no slower than our scalar one. */
final class CliffCases {
    /** Two runs of the very same code differ by about this much, so a line above it shows no cliff. */
    private static final double NO_SLOWER = 0.9;

    private static final int ITEMS = 100_000;

    private CliffCases() {}

    static List<Case> all() {
        Grid filters = Grid.of(Side.of(ProbeBenchmark.class, Data.BATCH)).by("format", "SPARK_V2", "PARQUET");
        Grid probes = filters.by("items", ITEMS).by("hits", 50);
        Grid deletes = Grid.of(Side.of(DeletesBenchmark.class, Deletions.BATCH)).by("deleted", "6.1");
        Grid usual = probes.plus(deletes);
        Grid shared = probes.map(side ->
                side.in(SharedProbeBenchmark.class).calling("oursShared").run(Manner.TWO_THREADS));
        Grid builds = Grid.of(Side.of(ParallelBuildBenchmark.class, Data.BATCH))
                .by("items", ITEMS, 10 * ITEMS)
                .map(Side::perItem);
        Grid tenTimes = probes.by("probes", 10 * Data.PROBES).plus(deletes.by("fileRows", 10 * Deletions.ROWS));

        List<Case> cases = new ArrayList<>();
        addBoth(cases, "batch-size", usual.by("batch", 1, 17, 1024, 1_000_000).map(Side::perBatchRow));
        addBoth(cases, "hit-rate", filters.by("items", ITEMS).by("hits", 0, 100));
        addBoth(cases, "sparse-selection", probes.by("selected", 1).map(s -> s.in(SparseSelectionBenchmark.class)));
        addBoth(cases, "cold-jvm", usual.map(side -> side.run(Manner.COLD)));
        cases.add(Case.of(
                        "after-the-switch",
                        "ours, on vectors from the first row",
                        NO_SLOWER,
                        probes.map(side -> side.run(Manner.UNFORCED)))
                .against(side -> side.run(Manner.WARM)));
        cases.add(overScalar("two-threads", shared));
        cases.add(overPeer("two-threads", shared.where("format", "SPARK_V2")));
        cases.add(Case.of("two-threads-over-one", "ours, one thread alone", 0, shared)
                .against(side -> side.run(Manner.WARM)));
        cases.add(overScalar("jvm-flags", underEachFlag(usual).map(side -> side.run(Manner.UNFORCED))));
        addBoth(cases, "ten-times-rows", tenTimes);
        cases.add(Case.of("ten-times-rows-over-usual", "ours, a tenth of the rows", 0, tenTimes)
                .against(side -> side.without("probes").without("fileRows")));
        addBoth(cases, "merged-build", builds);
        cases.add(Case.of("merged-build-over-shared", "ours, two threads on one filter", 0, builds)
                .against(side -> side.calling("oursShared")));
        return cases;
    }

    private static Grid underEachFlag(Grid grid) {
        Grid all = new Grid(List.of());
        boolean x86 = System.getProperty("os.arch").matches("amd64|x86_64");
        for (String flag : List.of("-XX:UseAVX=0", "-XX:UseAVX=1", "-XX:MaxVectorSize=16", "-XX:TieredStopAtLevel=1")) {
            if (x86 || !flag.contains("AVX")) {
                all = all.plus(grid.map(side -> side.on(Jvm.with(flag))));
            }
        }
        return all;
    }

    private static void addBoth(List<Case> cases, String name, Grid grid) {
        cases.add(overScalar(name, grid));
        cases.add(overPeer(name, grid));
    }

    private static Case overScalar(String name, Grid grid) {
        return Case.of(name + "-over-scalar", "our scalar backend", 0, grid)
                .against(Side::scalar)
                .noLineUnder(NO_SLOWER);
    }

    private static Case overPeer(String name, Grid grid) {
        return Case.of(name + "-over-peer", "the format's own library", 0, grid);
    }
}

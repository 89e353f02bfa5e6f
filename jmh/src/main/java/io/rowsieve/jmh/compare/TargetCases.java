package io.rowsieve.jmh.compare;

import io.rowsieve.jmh.ArrowPredicateBenchmark;
import io.rowsieve.jmh.ColdProbe;
import io.rowsieve.jmh.Condition;
import io.rowsieve.jmh.Data;
import io.rowsieve.jmh.DeletesAdapterBenchmark;
import io.rowsieve.jmh.DeletesBenchmark;
import io.rowsieve.jmh.DeletesContainsBenchmark;
import io.rowsieve.jmh.DeletesCursorBenchmark;
import io.rowsieve.jmh.DeletesForEachBenchmark;
import io.rowsieve.jmh.DeletesOpenBenchmark;
import io.rowsieve.jmh.DeletesPositionsBenchmark;
import io.rowsieve.jmh.Deletions;
import io.rowsieve.jmh.DictionaryProbeBenchmark;
import io.rowsieve.jmh.FastestFilterBenchmark;
import io.rowsieve.jmh.FoldBenchmark;
import io.rowsieve.jmh.FusedScanBenchmark;
import io.rowsieve.jmh.IntProbeBenchmark;
import io.rowsieve.jmh.JoinBuildBenchmark;
import io.rowsieve.jmh.JoinKeys;
import io.rowsieve.jmh.JoinProbeBenchmark;
import io.rowsieve.jmh.LargeProbeBenchmark;
import io.rowsieve.jmh.MixedMemoryBenchmark;
import io.rowsieve.jmh.NullableProbeBenchmark;
import io.rowsieve.jmh.OrcPruneBenchmark;
import io.rowsieve.jmh.PredicateBenchmark;
import io.rowsieve.jmh.ProbeBenchmark;
import io.rowsieve.jmh.PutBenchmark;
import io.rowsieve.jmh.RoaringWalkBenchmark;
import io.rowsieve.jmh.RuntimeFilterBenchmark;
import io.rowsieve.jmh.SetProbeBenchmark;
import io.rowsieve.jmh.SingleKeyBenchmark;
import io.rowsieve.jmh.StringProbeBenchmark;
import io.rowsieve.jmh.compare.Side.Manner;
import java.util.List;
import java.util.stream.Stream;

/** The cases that have a speed target. */
final class TargetCases {
    private static final String SPARK_PROBE = "Spark mightContainLong";
    private static final String PARQUET_PROBE = "Parquet hash and findHash";
    private static final String ALL_THREE = "Spark, ORC and Parquet";
    private static final Object[] FORMATS = {"SPARK_V2", "ORC", "PARQUET"};
    private static final String ROARING_CONTAINS = "RoaringBitmap contains";
    private static final String ICEBERG_WALK = "Iceberg forEachInRange";
    private static final String ORC_PICKING = "orc-core's row-group picking";

    private TargetCases() {}

    static List<Case> all() {
        return Stream.of(
                        longKeys(), otherKeys(), otherJvms(), joins(), predicates(), deletes(), files(), sparkQueries())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Case> longKeys() {
        Grid spark = probes("pow2", "SPARK_V1", "SPARK_V2");
        Grid sparkExact = probes("exact", "SPARK_V1", "SPARK_V2");
        Grid orc = probes("exact", "ORC");
        Grid parquet = probes("exact", "PARQUET");
        Grid singleKey = sparkExact.plus(orc).plus(parquet).map(side -> side.in(SingleKeyBenchmark.class));
        Grid small = loads(batches(ProbeBenchmark.class).by("batch", 17, 64).by("format", FORMATS))
                .map(Side::perBatchRow);
        Grid large = large("SPARK_V2", 256).plus(large("PARQUET", 128));
        Grid folds = Grid.of(Side.of(FoldBenchmark.class))
                .by("format", "SPARK_V2", "PARQUET")
                .by("items", 10_000, 1_000_000);
        return List.of(
                Case.of("spark-probe", SPARK_PROBE, 5, spark),
                Case.of("spark-probe-exact", SPARK_PROBE, 4, sparkExact),
                Case.of("spark-put", "Spark putLong", 4, puts("pow2", "SPARK_V1", "SPARK_V2")),
                Case.of(
                        "spark-runtime-filter",
                        "Spark XXH64 and mightContainLong",
                        4.5,
                        batches(RuntimeFilterBenchmark.class).byHits()),
                Case.of("orc-probe", "ORC testLong", 3, orc),
                Case.of("parquet-probe", PARQUET_PROBE, 6, parquet),
                Case.of("parquet-put", "Parquet hash and insertHash", 4, puts("exact", "PARQUET")),
                Case.of(
                        "fastest-jvm-filter",
                        "FastFilter BlockedBloom",
                        2,
                        loads(batches(FastestFilterBenchmark.class))),
                Case.of("large-probe", "Spark and Parquet", 4, large),
                Case.of("small-batch", ALL_THREE, 2.5, small).noLineUnder(1.5),
                Case.of("single-key", ALL_THREE, 1.3, singleKey)
                        .against(side -> side.in(ProbeBenchmark.class).peer())
                        .noLineUnder(1),
                Case.of(
                                "vector-over-scalar",
                                "our scalar backend",
                                1.4,
                                spark.plus(parquet).plus(walks(DeletesBenchmark.class)))
                        .against(Side::scalar)
                        .noLineUnder(1),
                Case.of(
                                "mixed-memory",
                                "ours, on one kind of memory",
                                0.85,
                                spark.map(side -> side.in(MixedMemoryBenchmark.class)))
                        .against(side -> side.in(ProbeBenchmark.class)),
                Case.of("fold", "our foldTo", 0.5, folds).against(side -> side.calling("oursToSize")));
    }

    private static List<Case> otherKeys() {
        Grid wide = batches(StringProbeBenchmark.class)
                .by("width", 16)
                .plus(batches(IntProbeBenchmark.class))
                .plus(batches(NullableProbeBenchmark.class).by("nulls", 10))
                .by("format", FORMATS);
        Grid dictionaries = batches(DictionaryProbeBenchmark.class)
                .by("entries", 1000, 30_000, 1_000_000)
                .by("format", "SPARK_V2", "PARQUET");
        return List.of(
                Case.of("string-probe", ALL_THREE, 3.5, strings()).noLineUnder(2.5),
                Case.of("wide-key-probe", ALL_THREE, 5, loads(wide)).noLineUnder(3),
                Case.of("dictionary-probe", "Spark and Parquet", 4, loads(dictionaries))
                        .noLineUnder(3));
    }

    private static List<Case> otherJvms() {
        Grid cold = Grid.of(Side.of(ColdProbe.class).run(Manner.PROGRAM))
                .by("rows", 1_000_000, 10_000_000, 100_000_000)
                .by("format", "SPARK_V2", "PARQUET")
                .byHits();
        Grid jdk21 = loads(batches(ProbeBenchmark.class)
                .by("format", "SPARK_V2", "PARQUET")
                .by("memory", "heap", "direct"));
        return List.of(
                // The mean of 0.5x, 0.9x and 2.2x, which are the targets by rows.
                Case.of("cold-probe", "Spark and Parquet, as cold", 1, cold).noLineUnder(0.5),
                // The peers know only the heap.
                Case.of("jdk21-probe", "Spark and Parquet, all on JDK 21", 4.5, jdk21.on(Jvm.JDK_21))
                        .against(side -> side.without("memory").peer())
                        .noLineUnder(3),
                Case.of(
                        "fallback-probe",
                        "Spark, both on JDK 17",
                        3,
                        probes("exact", "SPARK_V1", "SPARK_V2").on(Jvm.JDK_17)),
                Case.of(
                                "fallback-parquet",
                                "Parquet, both on JDK 17",
                                3,
                                probes("exact", "PARQUET").on(Jvm.JDK_17))
                        .noLineUnder(2),
                Case.of(
                                "fallback-string",
                                "Spark, ORC and Parquet, on JDK 17",
                                2,
                                strings().on(Jvm.JDK_17))
                        .noLineUnder(1.5));
    }

    private static List<Case> joins() {
        Grid longs = joinProbes(JoinKeys.DENSE, JoinKeys.SPARSE);
        Grid fallback =
                joinProbes(JoinKeys.DENSE, JoinKeys.SPARSE, JoinKeys.PAIRS).on(Jvm.JDK_17);
        Grid builds = batches(JoinBuildBenchmark.class)
                .by("keys", JoinKeys.DENSE, JoinKeys.SPARSE, JoinKeys.OFFSETS)
                .byItems()
                .map(Side::perItem);
        Grid longSets = setProbes(JoinKeys.SPARSE, 100_000);
        Grid stringSets = setProbes(JoinKeys.OFFSETS, 20_000);
        return List.of(
                againstSplitBlock("join-dense", 2, 1.5, joinProbes(JoinKeys.DENSE)),
                againstSplitBlock("join-sparse", 1.25, 1, joinProbes(JoinKeys.SPARSE, JoinKeys.PAIRS)),
                againstSplitBlock("join-fallback", 3, 2, fallback),
                againstSplitBlock("join-string", 2, 1.5, joinProbes(JoinKeys.OFFSETS, JoinKeys.VIEWS)),
                Case.of("join-hash-set", "fastutil LongOpenHashSet", 0, longs),
                Case.of("join-blocked-bloom", "FastFilter BlockedBloom", 0, longs)
                        .against(side -> side.calling("peerBlocked")),
                Case.of("join-build", "our split-block filter, sized in advance", 0.5, builds)
                        .against(side -> side.calling("oursSized"))
                        .noLineUnder(0.5),
                Case.of("set-probe", "fastutil LongOpenHashSet", 3, longSets).noLineUnder(1.3),
                Case.of("set-string", "fastutil ObjectOpenCustomHashSet", 3, stringSets)
                        .noLineUnder(1.5),
                Case.of(
                        "set-fallback",
                        "the same hash sets, on JDK 17",
                        0,
                        longSets.plus(stringSets).on(Jvm.JDK_17)));
    }

    private static List<Case> predicates() {
        String peer = "orc-core's vectorized filters";
        Grid core = batches(PredicateBenchmark.class)
                .by("condition", (Object[]) Condition.values())
                .by("nulls", 0, 10)
                .byHits();
        Grid arrow = core.map(side -> side.in(ArrowPredicateBenchmark.class))
                .on(new Jvm(25, "vector", ArrowPredicateBenchmark.FLAG));
        return List.of(
                Case.of("predicate-batch", peer, 3, core).noLineUnder(1.5),
                Case.of("predicate-arrow", peer, 3, arrow)
                        .against(side -> side.in(PredicateBenchmark.class)
                                .on(Jvm.DEFAULT)
                                .peer())
                        .noLineUnder(1.5),
                Case.of("fallback-predicate", peer + ", on JDK 17", 1.2, core.on(Jvm.JDK_17))
                        .noLineUnder(0.9));
    }

    private static Grid setProbes(JoinKeys keys, int mostItems) {
        return batches(SetProbeBenchmark.class)
                .by("keys", keys)
                .by("items", 10, 1000, mostItems)
                .by("hits", 5, 50);
    }

    private static Case againstSplitBlock(String name, double target, double floor, Grid grid) {
        return Case.of(name, "our split-block filter", target, grid)
                .against(side -> side.with("filter", "split-block"))
                .noLineUnder(floor);
    }

    private static Grid joinProbes(Object... keys) {
        return loads(batches(JoinProbeBenchmark.class).by("keys", keys));
    }

    private static List<Case> deletes() {
        Grid walks = walks(DeletesBenchmark.class);
        Grid contains = walks(DeletesContainsBenchmark.class)
                .by("order", "random")
                .plus(walks(DeletesCursorBenchmark.class).by("order", "consecutive"));
        Grid positions = walks(DeletesPositionsBenchmark.class).by("order", "consecutive", "runs", "scattered");
        Grid fused = Grid.of(Side.of(FusedScanBenchmark.class, Deletions.BATCH));
        return List.of(
                Case.of("deletes-row-ids", ICEBERG_WALK, 8, walks).noLineUnder(1.7),
                Case.of("deletes-adapter", "Iceberg's loop, both allocating", 0, walks(DeletesAdapterBenchmark.class)),
                Case.of("deletes-roaring-range", "RoaringBitmap forAllInRange", 0, walks)
                        .against(side -> side.in(RoaringWalkBenchmark.class).calling("peerRange")),
                Case.of("deletes-roaring-batches", "RoaringBitmap BatchIterator", 0, walks)
                        .against(side -> side.in(RoaringWalkBenchmark.class).calling("peerBatches")),
                Case.of("deletes-per-row", "Iceberg isDeleted", 80, walks).against(side -> side.calling("peerPerRow")),
                Case.of("deletes-for-each", ICEBERG_WALK, 1.2, walks(DeletesForEachBenchmark.class)),
                Case.of("deletes-contains", ROARING_CONTAINS, 1.5, contains).noLineUnder(1),
                Case.of("deletes-positions", ROARING_CONTAINS, 8, positions).noLineUnder(3),
                Case.of("deletes-open", "Iceberg deserialize", 0, byDeleted(Side.of(DeletesOpenBenchmark.class))),
                Case.of("fused-scan", "Iceberg's walk, then Spark's probe", 5, fused.byHits()));
    }

    private static List<Case> files() {
        Grid prune = Grid.of(Side.of(OrcPruneBenchmark.class).on(Jvm.ROOMY)).by("keys", 1, 1000);
        return List.of(
                Case.of("orc-prune", ORC_PICKING, 3, prune).noLineUnder(1),
                Case.of("orc-prune-command", ORC_PICKING, 0, prune.by("via", "cache"))
                        .against(TargetCases::orcCore),
                Case.of("orc-prune-hadoop", ORC_PICKING, 0, prune.by("via", "hadoop"))
                        .against(TargetCases::orcCore));
    }

    private static List<Case> sparkQueries() {
        return List.of(
                Case.ofSpark("spark-query-probe", "stock Spark", 1.35, "RuntimeFilterProbe", Jvm.DEFAULT),
                Case.ofSpark("spark-query-build", "df.stat.bloomFilter", 2, "FilterBuild", Jvm.DEFAULT),
                // Its other targets are for single lines: 2.2x for the sum at 6.1%, and 1.6x for the group by.
                Case.ofSpark("spark-delta", "stock Spark and Delta", 0, "DeltaDeletes", Jvm.JDK_17)
                        .noLineUnder(1),
                Case.ofSpark("spark-delta-jdk25", "stock Spark and Delta", 0, "DeltaDeletes", Jvm.DEFAULT),
                // Its targets are for single lines: 1.5x for the broadcast, 6x for the shuffle, and 0.95x at 98%.
                Case.ofSpark("spark-star", "stock Spark", 0, "StarJoins", Jvm.JDK_17)
                        .noLineUnder(0.95),
                Case.ofSpark("spark-star-jdk25", "stock Spark", 0, "StarJoins", Jvm.DEFAULT),
                // Its targets are for single lines: 7x for a range, 5x scattered, 8x on Delta and Iceberg, 10x for a
                // top-N.
                Case.ofSpark("spark-skipping", "stock Spark", 0, "SkippedScans", Jvm.JDK_17),
                Case.ofSpark("spark-skipping-jdk25", "stock Spark", 0, "SkippedScans", Jvm.DEFAULT),
                Case.ofSpark("spark-skipping-large", "stock Spark", 0, "SkippedScans$Large", Jvm.JDK_17),
                Case.ofSpark("spark-skipping-shuffled", "skipping off", 0, "ShuffledScans", Jvm.JDK_17)
                        .noLineUnder(0.95),
                Case.ofSpark("spark-merge", "stock Spark and Delta", 2.5, "MergedUpdates", Jvm.JDK_17),
                Case.ofSpark("spark-merge-jdk25", "stock Spark and Delta", 0, "MergedUpdates", Jvm.DEFAULT),
                Case.ofSpark("spark-merge-large", "stock Spark and Delta", 0, "MergedUpdates$Large", Jvm.JDK_17),
                Case.ofSpark("spark-tpch", "stock Spark", 1.8, "TpchQueries", Jvm.JDK_17)
                        .noLineUnder(0.9),
                Case.ofSpark("spark-tpch-jdk25", "stock Spark", 0, "TpchQueries", Jvm.DEFAULT),
                Case.ofSpark("spark-reach", "stock Spark, in bytes shuffled", 10, "ReachedJoins", Jvm.JDK_17)
                        .noLineUnder(10),
                Case.ofSpark("spark-reach-clock", "stock Spark", 0, "ReachedJoins$Clocked", Jvm.JDK_17),
                Case.ofSpark("spark-clock-tpch", "stock Spark", 1.7, "ClockedQueries$OnTpch", Jvm.JDK_17)
                        .noLineUnder(0.9),
                Case.ofSpark("spark-clock-tpch-comet", "stock Spark", 0, "CometQueries$AloneOnTpch", Jvm.JDK_17),
                Case.ofSpark("spark-clock-tpcds", "stock Spark", 1.8, "ClockedQueries$OnTpcds", Jvm.JDK_17)
                        .noLineUnder(0.9),
                Case.ofSpark("spark-clock-tpcds-comet", "stock Spark", 0, "CometQueries$AloneOnTpcds", Jvm.JDK_17),
                Case.ofSpark("spark-clock-delta", "stock Spark and Delta", 0, "ClockedQueries$OnDelta", Jvm.JDK_17),
                Case.ofSpark("spark-clock-large", "stock Spark", 0, "ClockedQueries$OnTpchAtTen", Jvm.JDK_17),
                Case.ofSpark("spark-clock-jdk25", "stock Spark", 0, "ClockedQueries$OnTpch", Jvm.DEFAULT),
                Case.ofSpark("spark-beside-comet", "Comet alone", 0, "CometQueries$Beside", Jvm.JDK_17)
                        .noLineUnder(0.9));
    }

    private static Grid batches(Class<?> benchmark) {
        return Grid.of(Side.of(benchmark, Data.BATCH));
    }

    private static Grid loads(Grid grid) {
        return grid.byItems().byHits();
    }

    private static Grid strings() {
        Grid strings = batches(StringProbeBenchmark.class);
        return loads(strings.by("format", FORMATS))
                .plus(strings.by("format", "RUNTIME").by("items", 1_000_000).byHits());
    }

    private static Grid walks(Class<?> benchmark) {
        return byDeleted(Side.of(benchmark, Deletions.BATCH));
    }

    private static Side orcCore(Side ours) {
        return ours.without("via").peer();
    }

    private static Grid probes(String sizing, Object... formats) {
        return filters(Side.of(ProbeBenchmark.class, Data.BATCH), sizing, formats)
                .byHits();
    }

    private static Grid puts(String sizing, Object... formats) {
        return filters(Side.of(PutBenchmark.class, Data.BATCH), sizing, formats).map(Side::perItem);
    }

    private static Grid filters(Side side, String sizing, Object... formats) {
        return Grid.of(side).by("format", formats).by("sizing", sizing).byItems();
    }

    private static Grid large(String format, int largestMebibytes) {
        return Grid.of(Side.of(LargeProbeBenchmark.class, Data.BATCH))
                .by("format", format)
                .by("mebibytes", 32, largestMebibytes)
                .byHits();
    }

    private static Grid byDeleted(Side side) {
        return Grid.of(side).by("deleted", "0.5", "6.1", "12", "50", "runs");
    }
}

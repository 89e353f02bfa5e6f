package io.rowsieve.jmh.compare;

import io.rowsieve.jmh.Data;
import io.rowsieve.jmh.DeletesBenchmark;
import io.rowsieve.jmh.DeletesForEachBenchmark;
import io.rowsieve.jmh.DeletesOpenBenchmark;
import io.rowsieve.jmh.Deletions;
import io.rowsieve.jmh.FastestFilterBenchmark;
import io.rowsieve.jmh.FusedScanBenchmark;
import io.rowsieve.jmh.LargeProbeBenchmark;
import io.rowsieve.jmh.MixedMemoryBenchmark;
import io.rowsieve.jmh.OrcPruneBenchmark;
import io.rowsieve.jmh.ProbeBenchmark;
import io.rowsieve.jmh.PutBenchmark;
import io.rowsieve.jmh.RuntimeFilterBenchmark;
import io.rowsieve.jmh.SingleKeyBenchmark;
import io.rowsieve.jmh.StringProbeBenchmark;
import java.util.List;

/** The cases that have a speed target. */
final class TargetCases {
    private static final String SPARK_PROBE = "Spark mightContainLong";
    private static final String ICEBERG_WALK = "Iceberg forEachInRange";
    private static final String ORC_PICKING = "orc-core's row-group picking";

    private TargetCases() {}

    static List<Case> all() {
        Grid spark = probes("pow2", "SPARK_V1", "SPARK_V2");
        Grid sparkExact = probes("exact", "SPARK_V1", "SPARK_V2");
        Grid orc = probes("exact", "ORC");
        Grid parquet = probes("exact", "PARQUET");
        Grid deletes = byDeleted(Side.of(DeletesBenchmark.class, Deletions.BATCH));
        Grid runtime = Grid.of(Side.of(RuntimeFilterBenchmark.class, Data.BATCH));
        Grid strings = Grid.of(Side.of(StringProbeBenchmark.class, Data.BATCH));
        Grid fastest = Grid.of(Side.of(FastestFilterBenchmark.class, Data.BATCH));
        Grid singleKey = sparkExact.plus(orc).plus(parquet).map(side -> side.in(SingleKeyBenchmark.class));
        Grid mixed = spark.map(side -> side.in(MixedMemoryBenchmark.class));
        Grid forEach = byDeleted(Side.of(DeletesForEachBenchmark.class, Deletions.BATCH));
        Grid fused = Grid.of(Side.of(FusedScanBenchmark.class, Deletions.BATCH));
        Grid prune = Grid.of(Side.of(OrcPruneBenchmark.class).on(Jvm.ROOMY)).by("keys", 1, 1000);

        return List.of(
                Case.of("spark-probe", SPARK_PROBE, 5, spark),
                Case.of("spark-probe-exact", SPARK_PROBE, 4, sparkExact),
                Case.of("spark-put", "Spark putLong", 4, puts("pow2", "SPARK_V1", "SPARK_V2")),
                Case.of("spark-runtime-filter", "Spark XXH64 and mightContainLong", 4.5, runtime.byHits()),
                Case.of(
                        "spark-probe-string",
                        "Spark mightContainBinary",
                        2,
                        strings.byItems().byHits()),
                Case.of("orc-probe", "ORC testLong", 3, orc),
                Case.of("parquet-probe", "Parquet hash and findHash", 6, parquet),
                Case.of("parquet-put", "Parquet hash and insertHash", 4, puts("exact", "PARQUET")),
                Case.of(
                        "fastest-jvm-filter",
                        "FastFilter BlockedBloom",
                        2,
                        fastest.byItems().byHits()),
                Case.of(
                        "large-probe",
                        "Spark and Parquet",
                        4,
                        large("SPARK_V2", 256).plus(large("PARQUET", 128))),
                Case.of("single-key", "Spark, ORC and Parquet", 1, singleKey)
                        .against(side -> side.in(ProbeBenchmark.class).peer()),
                Case.of("fallback-probe", "Spark, both on JDK 17", 3, sparkExact.map(side -> side.on(Jvm.JDK_17))),
                Case.of(
                                "vector-over-scalar",
                                "our scalar backend",
                                1.4,
                                spark.plus(parquet).plus(deletes))
                        .against(Side::scalar)
                        .noLineUnder(1),
                Case.of("mixed-memory", "ours, on one kind of memory", 0.85, mixed)
                        .against(side -> side.in(ProbeBenchmark.class)),
                Case.of("deletes-row-ids", ICEBERG_WALK, 10, deletes).noLineUnder(2),
                Case.of("deletes-per-row", "Iceberg isDeleted", 80, deletes)
                        .against(side -> side.calling("peerPerRow")),
                Case.of("deletes-for-each", ICEBERG_WALK, 1.2, forEach),
                Case.of("deletes-open", "Iceberg deserialize", 0, byDeleted(Side.of(DeletesOpenBenchmark.class))),
                Case.of("fused-scan", "Iceberg's walk, then Spark's probe", 5, fused.byHits()),
                Case.of("orc-prune", ORC_PICKING, 3, prune).noLineUnder(1),
                Case.of("orc-prune-command", ORC_PICKING, 0, prune.by("via", "cache"))
                        .against(TargetCases::orcCore),
                Case.of("orc-prune-hadoop", ORC_PICKING, 0, prune.by("via", "hadoop"))
                        .against(TargetCases::orcCore),
                Case.ofSparkQuery("spark-query-probe", "stock Spark", 1.35),
                Case.ofSparkQuery("spark-query-build", "df.stat.bloomFilter", 2));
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

package io.rowsieve.jmh.compare;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A named comparison. Its figure is the geometric mean of its lines' ratios, peer time over ours.
 *
 * @param peer whom we are compared with, for the report
 * @param target the figure to reach, or 0 for none
 * @param floor the ratio that no single line may be under, or 0 for none
 * @param grid our sides; empty for a case of Spark queries
 * @param toPeer gives the other side of each line
 * @param spark the Spark queries, or null for a case that has a grid
 */
record Case(
        String name,
        String peer,
        double target,
        double floor,
        Grid grid,
        UnaryOperator<Side> toPeer,
        @Nullable SparkWorkload spark) {
    /** At most 10% slower. */
    private static final double AS_FAST = 0.91;

    /** Returns a case against the benchmark's own {@code peer} method. */
    static Case of(String name, String peer, double target, Grid grid) {
        return new Case(name, peer, target, 0, grid, Side::peer, null);
    }

    static Case ofSpark(String name, String peer, double target, String workload, Jvm jvm) {
        return new Case(name, peer, target, 0, new Grid(List.of()), Side::peer, new SparkWorkload(workload, jvm));
    }

    Case against(UnaryOperator<Side> otherSide) {
        return new Case(name, peer, target, floor, grid, otherSide, spark);
    }

    /** Returns this case with an earlier commit's jars as the peer, doing what our side does. */
    Case againstJars(String jars) {
        return new Case(
                name,
                "the earlier commit",
                AS_FAST,
                0,
                grid,
                side -> side.on(side.jvm().running(jars)),
                spark);
    }

    Case noLineUnder(double ratio) {
        return new Case(name, peer, target, ratio, grid, toPeer, spark);
    }
}

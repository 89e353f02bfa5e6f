package io.rowsieve.jmh.compare;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A named comparison. Its figure is the geometric mean of its lines' ratios, peer time over ours.
 *
 * @param peer whom we are compared with, for the report
 * @param target the figure to reach, or 0 for none
 * @param floor the ratio that no single line may be under, or 0 for none
 * @param grid our sides; empty for a case that the Spark driver times
 * @param toPeer gives the other side of each line
 */
record Case(String name, String peer, double target, double floor, Grid grid, UnaryOperator<Side> toPeer) {
    /** At most 10% slower. */
    private static final double AS_FAST = 0.91;

    /** Returns a case against the benchmark's own {@code peer} method. */
    static Case of(String name, String peer, double target, Grid grid) {
        return new Case(name, peer, target, 0, grid, Side::peer);
    }

    static Case ofSparkQuery(String name, String peer, double target) {
        return of(name, peer, target, new Grid(List.of()));
    }

    Case against(UnaryOperator<Side> otherSide) {
        return new Case(name, peer, target, floor, grid, otherSide);
    }

    /** Returns this case with an earlier commit's jars as the peer, doing what our side does. */
    Case againstJars(String jars) {
        return new Case(
                name,
                "the earlier commit",
                AS_FAST,
                0,
                grid,
                side -> side.on(side.jvm().running(jars)));
    }

    Case noLineUnder(double ratio) {
        return new Case(name, peer, target, ratio, grid, toPeer);
    }

    boolean isSparkQuery() {
        return grid.sides().isEmpty();
    }
}

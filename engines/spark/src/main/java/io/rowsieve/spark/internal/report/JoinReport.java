package io.rowsieve.spark.internal.report;

import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.join.route.JoinNote;
import io.rowsieve.spark.internal.join.route.Refusal;
import io.rowsieve.spark.internal.probe.RowsieveProbeExec;
import io.rowsieve.spark.internal.probe.RowsieveProbeExec.ProbedFilter;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What became of one join of a query that has ended. It holds no plan, and so keeps no broadcast alive.
 *
 * @param left why that side has no filter, or null if it has one
 */
record JoinReport(
        String join,
        List<ProbedFilter> filters,
        @Nullable Refusal left,
        @Nullable Refusal right) {
    static final StructType SCHEMA = StructType.fromDDL("query_id BIGINT, join STRING, filter STRING, rows_in BIGINT,"
            + " rows_out BIGINT, left_reason STRING, right_reason STRING");

    /** The joins of a plan and its subqueries, from the top. */
    static List<JoinReport> of(SparkPlan query) {
        List<SparkPlan> nodes = nodesAsRun(query, /* withSubqueries= */ true);
        return Stream.concat(
                        joinsIn(nodes).map(JoinReport::ofJoin),
                        removed(nodes)
                                .map(join -> new JoinReport(
                                        describe(join), List.of(), Refusal.JOIN_REMOVED, Refusal.JOIN_REMOVED)))
                .toList();
    }

    /** The joins that were planned and did not run, but for those whose work Spark took from an equal one. */
    private static Stream<BaseJoinExec> removed(List<SparkPlan> nodes) {
        Set<JoinNote> ran = joinsIn(nodes)
                .flatMap(join -> JoinNote.find((SparkPlan) join).stream())
                .collect(Collectors.toSet());
        List<SparkPlan> planned = nodes.stream()
                .flatMap(node -> node instanceof AdaptiveSparkPlanExec adaptive
                        ? Trees.nodes(adaptive.inputPlan()).stream()
                        : Stream.empty())
                .filter(node ->
                        node instanceof BaseJoinExec && JoinNote.find(node).isPresent())
                .toList();
        List<SparkPlan> kept =
                planned.stream().filter(join -> ran.contains(JoinNote.of(join))).toList();
        return joinsIn(planned.stream()
                .filter(join ->
                        !ran.contains(JoinNote.of(join)) && kept.stream().noneMatch(join::sameResult))
                .toList());
    }

    private static Stream<BaseJoinExec> joinsIn(List<SparkPlan> nodes) {
        return nodes.stream().filter(BaseJoinExec.class::isInstance).map(BaseJoinExec.class::cast);
    }

    private static JoinReport ofJoin(BaseJoinExec join) {
        JoinNote note = JoinNote.find((SparkPlan) join).orElse(null);
        if (note == null) {
            return new JoinReport(describe(join), List.of(), Refusal.TURNED_OFF, Refusal.TURNED_OFF);
        }
        List<ProbedFilter> left = filtersIn(join.left(), note);
        List<ProbedFilter> right = filtersIn(join.right(), note);
        return new JoinReport(
                describe(join),
                Stream.concat(left.stream(), right.stream()).toList(),
                left.isEmpty() ? note.reason(/* leftSide= */ true) : null,
                right.isEmpty() ? note.reason(/* leftSide= */ false) : null);
    }

    private static List<ProbedFilter> filtersIn(SparkPlan side, JoinNote note) {
        return nodesAsRun(side, /* withSubqueries= */ false).stream()
                .flatMap(node ->
                        node instanceof RowsieveProbeExec probe ? probe.filters(note::has).stream() : Stream.empty())
                .toList();
    }

    private static String describe(BaseJoinExec join) {
        String keys = IntStream.range(0, join.leftKeys().size())
                .mapToObj(
                        i -> join.leftKeys().apply(i) + " = " + join.rightKeys().apply(i))
                .collect(Collectors.joining(" AND "));
        return ((SparkPlan) join).nodeName() + " " + join.joinType() + (keys.isEmpty() ? "" : " ON " + keys);
    }

    private static List<SparkPlan> nodesAsRun(SparkPlan plan, boolean withSubqueries) {
        Set<SparkPlan> seen = Trees.newNodeSet();
        List<SparkPlan> nodes = new ArrayList<>(List.of(plan));
        for (int i = 0; i < nodes.size(); i++) {
            SparkPlan node = nodes.get(i);
            List<SparkPlan> next = new ArrayList<>(
                    node instanceof AdaptiveSparkPlanExec adaptive
                            ? List.of(adaptive.executedPlan())
                            : Trees.inputs(node));
            if (withSubqueries) {
                next.addAll(Release.toJava(node.subqueries()));
            }
            next.stream().filter(seen::add).forEach(nodes::add);
        }
        return nodes;
    }

    Row toRow(long query) {
        boolean has = !filters.isEmpty();
        return RowFactory.create(
                query,
                join,
                has ? filters.stream().map(ProbedFilter::text).collect(Collectors.joining("; ")) : null,
                has ? filters.stream().mapToLong(ProbedFilter::rowsIn).sum() : null,
                has ? filters.stream().mapToLong(ProbedFilter::rowsOut).sum() : null,
                left == null ? null : left.name(),
                right == null ? null : right.name());
    }
}

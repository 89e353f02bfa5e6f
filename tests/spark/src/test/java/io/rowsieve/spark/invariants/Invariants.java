package io.rowsieve.spark.invariants;

import static io.rowsieve.spark.invariants.Nodes.inputs;
import static io.rowsieve.spark.invariants.Nodes.is;
import static io.rowsieve.spark.invariants.Nodes.list;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.spark.invariants.PlacedFilter.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.RDDScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.ExchangeQueryStageExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;

/**
 * Reads the final plan of a query that has run, and says which of the five invariants its filters break. This package
 * imports nothing of the extension, so that a fault there is not repeated here.
 */
public final class Invariants {
    private static final String STEADY = "FileSourceScan BatchScan InMemoryTableScan Range LocalTableScan EmptyRelation"
            + " OneRowRelation Filter Project Sort Union Expand Generate Coalesce HashAggregate ObjectHashAggregate"
            + " SortAggregate BroadcastHashJoin ShuffledHashJoin SortMergeJoin BroadcastNestedLoopJoin CartesianProduct"
            + " ShuffleExchange BroadcastExchange ReusedExchange AQEShuffleRead AdaptiveSparkPlan ShuffleQueryStage"
            + " BroadcastQueryStage TableCacheQueryStage ResultQueryStage WholeStageCodegen InputAdapter ColumnarToRow"
            + " Subquery ReusedSubquery SubqueryBroadcast SubqueryAdaptiveBroadcast RowsieveProbe MergeableProbe RowsieveSource"
            + " RowsieveDraft RowsieveWait RowsieveReplan RowsieveTop";

    private static final String UNSTEADY_BUT_BLIND = "LocalLimit GlobalLimit CollectLimit CollectTail"
            + " TakeOrderedAndProject Window WindowGroupLimit RDDScan ExternalRDDScan RowDataSourceScan MapElements"
            + " BatchEvalPython ArrowEvalPython DeserializeToObject SerializeFromObject DataWritingCommand WriteFiles OverwriteByExpression";

    private final SparkPlan query;
    private final Set<String> broken = new TreeSet<>();
    private final Set<String> reached = new TreeSet<>();

    private Invariants(SparkPlan query) {
        this.query = query;
    }

    public static void assertHold(Dataset<?> query) {
        SparkPlan plan = query.queryExecution().executedPlan();
        assertEquals(Set.of(), brokenBy(plan), plan::toString);
    }

    /** Each finding starts with the number of its invariant. */
    public static Set<String> brokenBy(SparkPlan query) {
        Invariants check = new Invariants(query);
        check.checkWhole(query);
        for (SparkPlan node : Nodes.all(query, false)) {
            list(node.subqueries()).forEach(subquery -> check.checkWhole(subquery));
            if (node instanceof InMemoryTableScanExec scan) {
                check.broken.addAll(brokenBy(scan.relation().cachedPlan()));
            }
            if (PlacedFilter.at(node).isEmpty() && node.simpleString(100).contains("paused for")) {
                check.broken.add("4: a filter that we did not add paused");
            }
        }
        check.checkReuse();
        return check.broken;
    }

    /** The rarer things that the filters of a query's own plan are, or pass on the way to their joins. */
    public static Set<String> reachedBy(SparkPlan query) {
        Invariants check = new Invariants(query);
        check.checkWhole(query);
        return check.reached;
    }

    private void checkWhole(SparkPlan plan) {
        unjoined(plan, false).forEach(filter -> report(2, "no join would drop its rows unseen", filter));
    }

    /** Checks each filter at its join, and returns those whose join is not at or below the node. */
    private List<PlacedFilter> unjoined(SparkPlan node, boolean adaptive) {
        List<PlacedFilter> open = new ArrayList<>(PlacedFilter.at(node));
        List<SparkPlan> inputs = inputs(node);
        boolean staged = adaptive || node instanceof AdaptiveSparkPlanExec;
        for (int side = 0; side < inputs.size(); side++) {
            for (PlacedFilter filter : unjoined(inputs.get(side), staged)) {
                int input = side;
                // Each reader of a union needs only its own part of it.
                Optional<Source> own = filter.sources().stream()
                        .filter(source ->
                                node instanceof BaseJoinExec join && dropsTheSameRows(join, input, filter, source))
                        .findFirst();
                if (own.isPresent()) {
                    checkAtItsJoin(filter, own.get().exchange(), adaptive);
                } else {
                    open.add(filter.above(node, side));
                }
            }
        }
        return open;
    }

    private static boolean dropsTheSameRows(BaseJoinExec join, int side, PlacedFilter filter, Source source) {
        List<String> dropping = side == 0 ? List.of("RightOuter") : List.of("LeftOuter", "LeftAnti", "ExistenceJoin");
        if (!(Lineage.matchesBothSides(join) || dropping.contains(Lineage.typeOf(join)))
                || (join instanceof BroadcastHashJoinExec broadcast && broadcast.isNullAwareAntiJoin())) {
            return false;
        }
        SparkPlan other = side == 0 ? join.right() : join.left();
        // Spark may since have put an empty table in the place of the source.
        boolean gone = Nodes.all(other, false).stream().anyMatch(node -> is(node, "EmptyRelation LocalTableScan"))
                && Nodes.all(other, false).stream().noneMatch(node -> Nodes.same(node, source.exchange()));
        return IntStream.range(0, filter.key().size()).allMatch(part -> {
            Set<Expression> fromSource =
                    Lineage.drawnFrom(other, source.exchange(), source.key().get(part));
            return IntStream.range(0, join.leftKeys().size())
                    .anyMatch(i -> Lineage.isOneOf(
                                    Lineage.keys(join, side).get(i),
                                    filter.key().get(part))
                            && (gone
                                    || Lineage.isOneOf(
                                            Lineage.keys(join, 1 - side).get(i), fromSource)));
        });
    }

    private void checkAtItsJoin(PlacedFilter filter, SparkPlan source, boolean adaptive) {
        reached.addAll(filter.traits());
        boolean fromShuffle = !(source instanceof BroadcastExchangeExec);
        if (fromShuffle && !Nodes.all(source, true).stream().allMatch(Invariants::isSteady)) {
            report(1, "its shuffle could give other keys", filter);
        }
        if (filter.crossedExchange() && !Nodes.all(query, true).stream().allMatch(Invariants::isBlind)) {
            report(2, "the query could observe that a stage changed", filter);
        }
        if (filter.pausesBeforeRowsAreDealt()) {
            report(2, "the rows that it lets by decide where the others go", filter);
        }
        if (filter.splitsGroups()) {
            report(4, "an aggregate can get a part of a group", filter);
        }
        if (!adaptive && (fromShuffle || filter.crossedExchange())) {
            report(5, "its scan waits where Spark's would not", filter);
        }
    }

    private static boolean isBlind(SparkPlan node) {
        return (is(node, STEADY) || is(node, UNSTEADY_BUT_BLIND)) && Nodes.isDeterministic(node);
    }

    private static boolean isSteady(SparkPlan node) {
        return (is(node, STEADY)
                        || (node instanceof RDDScanExec rows && rows.rdd().isCheckpointed()))
                && Nodes.isDeterministic(node)
                && list(node.expressions()).stream().noneMatch(Invariants::callsUsersCode)
                && (!(node instanceof BaseAggregateExec aggregate)
                        || list(aggregate.aggregateExpressions()).stream().allMatch(Invariants::isSteady));
    }

    private static boolean callsUsersCode(Expression expression) {
        return expression.exists(part -> part.getClass().getSimpleName().matches(".*UDF|Invoke"));
    }

    private static boolean isSteady(AggregateExpression call) {
        String typed = call.aggregateFunction().prettyName() + " "
                + call.aggregateFunction().dataType().simpleString();
        return call.mode().toString().startsWith("Partial")
                || typed.matches("(count|bloom_filter_agg) .*|(min|max|sum|avg) (?!double|float).*");
    }

    /** Exchanges that are alike but for our filters must be one exchange. */
    private void checkReuse() {
        List<SparkPlan> nodes = Nodes.all(query, false);
        boolean adaptive = nodes.stream().anyMatch(AdaptiveSparkPlanExec.class::isInstance);
        Map<SparkPlan, SparkPlan> firstOfItsKind = new HashMap<>();
        for (SparkPlan node : nodes) {
            if (query.conf().exchangeReuseEnabled()
                    && (adaptive ? node instanceof ExchangeQueryStageExec : node instanceof Exchange)) {
                SparkPlan exchange = exchangeOf(node);
                SparkPlan first = firstOfItsKind.computeIfAbsent(withoutProbes(node.canonicalized()), kind -> exchange);
                if (!Nodes.same(first, exchange) && (hasFilter(first) || hasFilter(exchange))) {
                    broken.add("3: this ran twice: " + exchange.simpleString(100));
                }
            }
        }
    }

    private static SparkPlan exchangeOf(SparkPlan node) {
        return node instanceof Exchange ? node : exchangeOf(inputs(node).get(0));
    }

    private static SparkPlan withoutProbes(SparkPlan plan) {
        if (plan instanceof FileSourceScanExec scan) {
            return withStockFormat(scan);
        }
        return plan.nodeName().equals("RowsieveProbe")
                ? withoutProbes(plan.children().head())
                : plan.mapChildren(Invariants::withoutProbes);
    }

    /** A scan that skips has a format, and perhaps a listing, that differs with its filters. */
    private static SparkPlan withStockFormat(FileSourceScanExec scan) {
        HadoopFsRelation given = scan.relation();
        if (!given.fileFormat().toString().contains("Rowsieve")) {
            return scan;
        }
        HadoopFsRelation stock = given.location().getClass().getName().startsWith("io.rowsieve")
                ? (HadoopFsRelation) PlacedFilter.field(given.location(), "stock")
                : new HadoopFsRelation(
                        given.location(),
                        given.partitionSchema(),
                        given.dataSchema(),
                        given.bucketSpec(),
                        (FileFormat) PlacedFilter.field(given.fileFormat(), "stock"),
                        given.options(),
                        given.sparkSession());
        return scan.makeCopy(IntStream.range(0, scan.productArity())
                .mapToObj(i -> scan.productElement(i) instanceof HadoopFsRelation ? stock : scan.productElement(i))
                .toArray());
    }

    private static boolean hasFilter(SparkPlan plan) {
        return Nodes.all(plan, false).stream()
                .anyMatch(node -> !PlacedFilter.at(node).isEmpty());
    }

    private void report(int invariant, String finding, PlacedFilter filter) {
        broken.add(invariant + ": " + finding + ": " + filter.text());
    }
}

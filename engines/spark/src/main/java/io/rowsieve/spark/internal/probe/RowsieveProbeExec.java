package io.rowsieve.spark.internal.probe;

import io.rowsieve.spark.internal.catalyst.Conjunction;
import io.rowsieve.spark.internal.catalyst.Formulas;
import io.rowsieve.spark.internal.catalyst.PassingNode;
import io.rowsieve.spark.internal.filter.FilterSource;
import io.rowsieve.spark.internal.filter.MightContain;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.internal.skip.JoinNeed;
import io.rowsieve.spark.internal.skip.MayEnterTop;
import io.rowsieve.spark.internal.skip.Need;
import io.rowsieve.spark.internal.skip.Skipping;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Map;

/**
 * The plan node that narrows a scan's batches or rows by deletion vectors, filters and a top-N. {@code EXPLAIN} shows it as {@code
 * RowsieveProbe}. Safe for any number of threads.
 */
public class RowsieveProbeExec extends PassingNode {
    /** An AND of {@link Term}s, kept as an expression so that Spark runs and reuses the subqueries in it. */
    private final Expression condition;

    /** What the scan skips for these terms. It is given last, once no rule will add a term. */
    private final Option<Skipping> skipping;

    /** Made on first use: most copies of a node never run, and each metric is registered with the driver. */
    private @Nullable ProbeMetrics probeMetrics;

    public RowsieveProbeExec(Expression condition, Option<Skipping> skipping, SparkPlan child) {
        super(child);
        this.condition = condition;
        this.skipping = skipping;
    }

    /** Returns a node that applies the terms to a scan, or the one that is there already with the terms added. */
    public static RowsieveProbeExec over(SparkPlan batches, List<Expression> terms) {
        if (batches instanceof RowsieveProbeExec probe) {
            List<Expression> all = Stream.concat(Conjunction.split(probe.condition).stream(), terms.stream())
                    .distinct()
                    .toList();
            return over(probe.child(), all);
        }
        return create(Conjunction.join(terms), Option.empty(), batches);
    }

    /** The tests that the terms put to single columns of the scan, and by which it may skip rows unread. */
    public List<Need> needs() {
        List<Need> needs = new ArrayList<>();
        for (Expression term : Conjunction.split(condition)) {
            if (term instanceof MightContain filter) {
                needs.addAll(JoinNeed.of(filter));
            } else if (term instanceof MayEnterTop top) {
                needs.add(top.need());
            }
        }
        return needs;
    }

    /** Returns this node over a copy of its scan that skips. */
    public RowsieveProbeExec with(Skipping how, SparkPlan scan) {
        RowsieveProbeExec probe = create(condition, Option.apply(how), scan);
        probe.copyTagsFrom(this);
        return probe;
    }

    private static RowsieveProbeExec create(Expression condition, Option<Skipping> skipping, SparkPlan child) {
        return Release.MERGES_SPLITS
                ? MergeableProbeExec.create(condition, skipping, child)
                : new RowsieveProbeExec(condition, skipping, child);
    }

    /** The filters come first, so that a filter's place is also that of its metrics. */
    private List<Term> terms() {
        List<Term> terms = new ArrayList<>();
        List<Expression> predicates = new ArrayList<>();
        for (Expression conjunct : Conjunction.split(condition)) {
            Optional<Term> term = Term.match(conjunct, child());
            if (term.isPresent()) {
                terms.add(term.get());
            } else if (PredicateTerm.isPlain(conjunct)) {
                predicates.add(conjunct);
            } else {
                throw new IllegalStateException("a later plan rule changed the term " + conjunct);
            }
        }
        terms.sort(Comparator.comparing(term -> !(term instanceof FilterTerm)));
        if (!predicates.isEmpty()) {
            terms.add(new PredicateTerm(Formulas.bind(Conjunction.join(predicates), child().output())));
        }
        return terms;
    }

    public int filterCount() {
        return (int) terms().stream().filter(FilterTerm.class::isInstance).count();
    }

    /** What one filter has done so far. */
    public record ProbedFilter(String text, long rowsIn, long rowsOut) {}

    public List<ProbedFilter> filters(Predicate<FilterSource> wanted) {
        List<ProbedFilter> filters = new ArrayList<>();
        List<Term> terms = terms();
        for (int place = 0; place < terms.size(); place++) {
            if (terms.get(place) instanceof FilterTerm filter
                    && filter.term() instanceof MightContain ours
                    && wanted.test(ours.source())) {
                FilterMetrics counts = probeMetrics().filters().get(place);
                filters.add(new ProbedFilter(
                        ours.toString(),
                        counts.rowsIn().value(),
                        counts.rowsOut().value()));
            }
        }
        return filters;
    }

    @Override
    public String nodeName() {
        return "RowsieveProbe";
    }

    @Override
    public RDD<ColumnarBatch> doExecuteColumnar() {
        RDD<ColumnarBatch> scanned = child().executeColumnar();
        JavaRDD<ColumnarBatch> batches =
                (skipping.isDefined() ? skipping.get().arrange(scanned, child()) : scanned).toJavaRDD();
        List<ProbeStep> steps = new ArrayList<>();
        for (Term term : terms()) {
            Optional<ProbeStep> step = term.prepare(sparkContext());
            if (step.isEmpty()) {
                // No row passes, so none is read. The partitions stay, since the plan above may count on them.
                return batches.mapPartitions(unread -> Collections.<ColumnarBatch>emptyIterator(), true)
                        .rdd();
            }
            steps.add(step.get());
        }
        ProbeMetrics metrics = probeMetrics();
        return batches.mapPartitions(input -> new BatchProbe(input, steps, metrics), true)
                .rdd();
    }

    @Override
    public RDD<InternalRow> doExecute() {
        if (supportsColumnar()) {
            return new ColumnarToRowExec(this).execute();
        }
        // Only a join's filters are ever put on a scan that gives rows.
        List<KeyStep> steps = terms().stream()
                .map(term -> (KeyStep) term.prepare(sparkContext()).orElseThrow())
                .toList();
        ProbeMetrics metrics = probeMetrics();
        return child().execute()
                .toJavaRDD()
                .mapPartitions(input -> new RowProbe(input, steps, metrics), true)
                .rdd();
    }

    @Override
    public boolean supportsColumnar() {
        return child().supportsColumnar();
    }

    private synchronized ProbeMetrics probeMetrics() {
        if (probeMetrics == null) {
            probeMetrics = ProbeMetrics.register(sparkContext(), filterCount());
        }
        return probeMetrics;
    }

    @Override
    public Map<String, SQLMetric> metrics() {
        var all = new HashMap<>(probeMetrics().byName());
        if (skipping.isDefined()) {
            all.putAll(skipping.get().needs().metrics().byName());
        }
        return Release.toScala(all);
    }

    /** Once the node has run, {@code EXPLAIN} also tells what each filter did. */
    @Override
    public synchronized Iterator<Object> stringArgs() {
        List<Object> shown = new ArrayList<>(List.of(condition));
        if (probeMetrics != null) {
            probeMetrics.filters().forEach(filter -> filter.summary().ifPresent(shown::add));
        }
        if (skipping.isDefined()) {
            skipping.get().needs().metrics().summary().ifPresent(shown::add);
        }
        return Release.toScala(shown).iterator();
    }

    @Override
    protected SparkPlan withChildren(List<SparkPlan> children) {
        return create(condition, skipping, children.get(0));
    }

    @Override
    public List<Object> arguments() {
        return List.of(condition, skipping, child());
    }
}

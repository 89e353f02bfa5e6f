package io.rowsieve.spark.internal.probe;

import io.rowsieve.Selection;
import io.rowsieve.spark.internal.batch.BatchCondition;
import io.rowsieve.spark.internal.release.Release;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.Predicate$;
import org.apache.spark.sql.catalyst.expressions.StringPredicate;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the scan's own predicate. While a sample shows that it drops nearly every row, it goes ahead of Bloom
 * filters, so that they probe no more than Spark would have. Otherwise it does nothing: the original is still above.
 * Its terms are evaluated a batch at a time where a {@link BatchCondition} can, and else by Spark's code.
 */
record PredicateTerm(Expression bound) implements ProbeStep {
    private static final List<Class<?>> CANNOT_FAIL = List.of(
            Attribute.class,
            Literal.class,
            BinaryComparison.class,
            In.class,
            InSet.class,
            IsNull.class,
            StringPredicate.class,
            And.class,
            Or.class,
            Not.class);

    /** Whether a term is cheap, and safe on rows that an earlier term would have kept from it. */
    static boolean isPlain(Expression term) {
        return CANNOT_FAIL.stream().anyMatch(kind -> kind.isInstance(term))
                && Release.toJava(term.children()).stream().allMatch(PredicateTerm::isPlain);
    }

    @Override
    public Sieve start(ProbeMetrics metrics, int place) {
        return new Sampling(bound);
    }

    private static final class Sampling implements Sieve {
        private static final int BATCHES_A_SAMPLE = 16;
        private static final int SAMPLE_ROWS = 64;
        private static final int MAX_PASSING = 4;

        private final Expression predicate;
        private final Selection sample = new Selection();
        private long batches;
        private boolean goesFirst;

        // Made for the first batch that has a costly filter. Many tasks have none.
        private @Nullable BatchCondition ours;
        private @Nullable BasePredicate interpretedRest;

        /** Compiled only once it is needed, since that takes longer than a small scan. */
        private @Nullable BasePredicate compiledRest;

        Sampling(Expression predicate) {
            this.predicate = predicate;
        }

        @Override
        public void narrow(ColumnarBatch batch, Selection rows) {
            if (ours == null) {
                ours = new BatchCondition(predicate);
                interpretedRest =
                        ours.rest().map(Predicate$.MODULE$::createInterpreted).orElse(null);
            }
            if (batches++ % BATCHES_A_SAMPLE == 0) {
                goesFirst = rows.size() >= SAMPLE_ROWS && passingInSample(ours, batch) <= MAX_PASSING;
            }
            if (!goesFirst) {
                return;
            }
            ours.narrow(batch, rows);
            if (interpretedRest != null && !rows.isEmpty()) {
                if (compiledRest == null) {
                    compiledRest = Predicate$.MODULE$.create(ours.rest().orElseThrow());
                    compiledRest.initialize(0);
                }
                BatchCondition.keepWhere(compiledRest, batch, rows);
            }
        }

        @Override
        public boolean isShortcut() {
            return true;
        }

        private int passingInSample(BatchCondition condition, ColumnarBatch batch) {
            sample.selectNone(batch.numRows());
            for (long i = 0; i < SAMPLE_ROWS; i++) {
                sample.select((int) (i * batch.numRows() / SAMPLE_ROWS));
            }
            condition.narrow(batch, sample);
            if (interpretedRest != null) {
                BatchCondition.keepWhere(interpretedRest, batch, sample);
            }
            return sample.count();
        }
    }
}

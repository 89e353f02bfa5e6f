package io.rowsieve.spark.internal.probe;

import io.rowsieve.BloomFilter;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.spark.internal.batch.BatchCondition;
import io.rowsieve.spark.internal.batch.JoinKey;
import io.rowsieve.spark.internal.batch.KeyColumn;
import io.rowsieve.spark.internal.catalyst.Formulas;
import io.rowsieve.spark.internal.filter.MightContain;
import io.rowsieve.spark.internal.filter.RuntimeFilter;
import io.rowsieve.spark.internal.filter.UserFilter;
import io.rowsieve.spark.internal.release.Release;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Predicate$;
import org.apache.spark.sql.catalyst.expressions.XxHash64;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.Seq;

/** The probe of a filter: a {@link MightContain}, or Spark's own runtime filter. Each has {@link FilterMetrics}. */
record FilterTerm(Expression term, JoinKey key, SparkPlan scan) implements Term {
    private static final long RUNTIME_FILTER_SEED = 42;

    static Optional<Term> match(Expression term, SparkPlan scan) {
        return keyOf(term, scan.output()).map(key -> new FilterTerm(term, key, scan));
    }

    private static Optional<JoinKey> keyOf(Expression term, Seq<Attribute> columns) {
        if (term instanceof MightContain ours) {
            // A user's key may be any expression, and must fail where it fails.
            return ours.source() instanceof UserFilter
                    ? KeyColumn.match(ours.children().head(), columns, /* runtimeHashed= */ false)
                            .map(JoinKey::of)
                    : Optional.of(JoinKey.of(Release.toJava(ours.children()), columns));
        }
        if (term instanceof BloomFilterMightContain runtime
                && runtime.bloomFilterExpression().references().isEmpty()
                && runtime.valueExpression() instanceof XxHash64 hash
                && hash.seed() == RUNTIME_FILTER_SEED
                && hash.children().size() == 1) {
            return KeyColumn.match(hash.children().head(), columns, /* runtimeHashed= */ true)
                    .map(JoinKey::of);
        }
        return Optional.empty();
    }

    @Override
    public Optional<ProbeStep> prepare(SparkContext context) {
        if (term instanceof MightContain ours) {
            return Optional.of(new KeyStep(key, ours.source().build(context), ours.mayPause()));
        }
        // Spark's filter is SQL NULL for a join side with no rows.
        Expression filter = ((BloomFilterMightContain) term).bloomFilterExpression();
        return Optional.ofNullable((byte[]) filter.eval(InternalRow.empty())).map(bytes -> stepFor(bytes, context));
    }

    /** Spark's filter never pauses, since an expression above may fail on a row that it drops. */
    private ProbeStep stepFor(byte[] filter, SparkContext context) {
        try {
            BloomFilter.wrapSpark(Memory.wrap(filter));
        } catch (MalformedDataException beyondOurLimits) {
            // Spark's settings can ask for over 65,536 hashes, and it is too late to put the old plan back.
            return new RowByRow(Formulas.bind(term, scan.output()));
        }
        return new KeyStep(key, RuntimeFilter.ofSparkBytes(context, filter), /* mayPause= */ false);
    }

    /** A term that Spark's own code evaluates, bound to the batch's columns. */
    private record RowByRow(Expression bound) implements ProbeStep {
        @Override
        public Sieve start(ProbeMetrics metrics, int place) {
            BasePredicate predicate = Predicate$.MODULE$.createInterpreted(bound);
            return (batch, rows) -> BatchCondition.keepWhere(predicate, batch, rows);
        }
    }
}

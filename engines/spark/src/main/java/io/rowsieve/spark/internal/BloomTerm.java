package io.rowsieve.spark.internal;

import io.rowsieve.BloomFilter;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.XxHash64;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.Seq;

/**
 * The probe of a Bloom filter: Spark's runtime filter, or the user's own. Neither pauses, since an expression above may
 * fail on a row that it drops.
 */
record BloomTerm(Expression term, KeyColumn key, SparkPlan scan) implements Term {
    private static final long RUNTIME_FILTER_SEED = 42;

    static Optional<Term> match(Expression term, SparkPlan scan) {
        return keyOf(term, scan.output()).map(key -> new BloomTerm(term, key, scan));
    }

    private static Optional<KeyColumn> keyOf(Expression term, Seq<Attribute> columns) {
        if (term instanceof MightContainKey own) {
            return KeyColumn.match(own.key(), columns, /* runtimeHashed= */ false);
        }
        if (term instanceof BloomFilterMightContain runtime
                && runtime.bloomFilterExpression().references().isEmpty()
                && runtime.valueExpression() instanceof XxHash64 hash
                && hash.seed() == RUNTIME_FILTER_SEED
                && hash.children().size() == 1) {
            return KeyColumn.match(hash.children().head(), columns, /* runtimeHashed= */ true);
        }
        return Optional.empty();
    }

    @Override
    public boolean isFilter() {
        return true;
    }

    /** Spark's filter is SQL NULL for a join side with no rows. */
    @Override
    public Optional<ProbeStep> prepare(SparkContext context) {
        if (term instanceof MightContainKey own) {
            return Optional.of(new KeyStep(List.of(key), own.filter(), /* mayPause= */ false));
        }
        Expression filter = ((BloomFilterMightContain) term).bloomFilterExpression();
        return Optional.ofNullable((byte[]) filter.eval(InternalRow.empty())).map(bytes -> stepFor(bytes, context));
    }

    private ProbeStep stepFor(byte[] filter, SparkContext context) {
        try {
            BloomFilter.wrapSpark(Memory.wrap(filter));
        } catch (MalformedDataException beyondOurLimits) {
            // Spark's settings can ask for any number of hashes, and it is too late to put the old plan back.
            return new RowByRow(RowByRow.bind(term, scan));
        }
        return new KeyStep(List.of(key), SharedFilter.broadcast(context, filter), /* mayPause= */ false);
    }
}

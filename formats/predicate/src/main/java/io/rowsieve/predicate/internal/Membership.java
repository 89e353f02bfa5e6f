package io.rowsieve.predicate.internal;

import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Equality and IN. The values are sorted once and hashed once; a group's bounds then pick a slice of them, and only that
 * slice is probed, which also spares the false positives of the rest.
 */
final class Membership extends Term.Leaf {
    /** Up to this many keys are probed one by one, which saves setting up a batch. */
    private static final int FEW_KEYS = 8;

    /** At the usual 1% of false positives a long list has its first hit after about 100 keys, so batches start small. */
    private static final int FIRST_BATCH = 128;

    private final ValueList list;
    private final Points values;
    private final Selection batch;

    private @Nullable FilterKeys keys;
    private int from;
    private int to;

    Membership(Evidence evidence, ValueList list, Points values, Selection batch) {
        super(evidence);
        this.list = list;
        this.values = values;
        this.batch = batch;
        refusesNaN = evidence.nanBit;
    }

    @Override
    void judge(GroupIndex index) throws IOException {
        Statistics statistics = evidence.statistics(index);
        from = values.startWithin(statistics);
        to = values.endWithin(statistics);
        if (!statistics.mayHaveValues || from >= to) {
            verdict = Verdict.NO;
        } else {
            verdict = evidence.domain.hasFilters() && statistics.allowsFilter() ? Verdict.ASK_INDEX : Verdict.MAYBE;
        }
    }

    @Override
    void askFilter(GroupIndex index) throws IOException {
        verdict = isDenied(index) ? Verdict.NO : Verdict.MAYBE;
    }

    private boolean isDenied(GroupIndex index) throws IOException {
        if (keys == null) {
            keys = list.filterKeys(evidence.domain, values);
        }
        BloomFilter filter = keys.canBeAsked() ? evidence.filter(index) : null;
        return filter != null && !mightContainAny(filter, keys.hashes(filter));
    }

    private boolean mightContainAny(BloomFilter filter, Keys all) {
        int count = to - from;
        if (count <= FEW_KEYS) {
            for (int i = from; i < to; i++) {
                if (filter.mightContainHash(all.getLong(i))) {
                    return true;
                }
            }
            return false;
        }
        int size = FIRST_BATCH;
        for (int at = from; at < to; at += size, size *= 2) {
            size = Math.min(size, to - at);
            batch.selectAll(size);
            if (filter.mightContainAny(all.slice(at, size), batch)) {
                return true;
            }
        }
        return false;
    }
}

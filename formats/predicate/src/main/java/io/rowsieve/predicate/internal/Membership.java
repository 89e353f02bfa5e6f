package io.rowsieve.predicate.internal;

import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.io.IOException;
import java.util.List;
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

    private final Points values;
    private final Selection batch;

    /** The values in each form that a filter may hold; none if filters cannot be asked about them. */
    private @Nullable List<Keys> keys;

    private @Nullable List<Keys> hashes;
    private int from;
    private int to;

    Membership(Evidence evidence, Points values, Selection batch) {
        super(evidence);
        this.values = values;
        this.batch = batch;
        refusesNaN = evidence.nanBit;
    }

    @Override
    void judge(GroupIndex index) throws IOException {
        Statistics statistics = evidence.statistics(index);
        from = statistics.min.known ? values.countBelow(statistics.min, false) : 0;
        to = statistics.max.known ? values.countBelow(statistics.max, true) : values.size();
        if (!statistics.mayHaveValues || from >= to) {
            verdict = Verdict.NO;
        } else {
            verdict = evidence.domain.hasFilters() && statistics.allowsFilter() ? Verdict.ASK_FILTER : Verdict.MAYBE;
        }
    }

    @Override
    void askFilter(GroupIndex index) throws IOException {
        verdict = isDenied(index) ? Verdict.NO : Verdict.MAYBE;
    }

    private boolean isDenied(GroupIndex index) throws IOException {
        if (keys == null) {
            keys = evidence.domain.filterKeys(values);
        }
        BloomFilter filter = keys.isEmpty() ? null : evidence.filter(index);
        if (filter == null) {
            return false;
        }
        if (hashes == null) {
            hashes = keys.stream().map(filter::hash).toList();
        }
        for (Keys form : hashes) {
            if (mightContainAny(filter, form)) {
                return false;
            }
        }
        return true;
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

package io.rowsieve.predicate.internal.index;

import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.Points;
import io.rowsieve.predicate.internal.value.Prepared;
import java.io.IOException;
import java.util.Objects;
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

    private final Prepared prepared;
    private final Points values;
    private final Selection batch;

    private @Nullable FilterKeys keys;
    private int from;
    private int to;

    Membership(Evidence evidence, Points values, Prepared prepared, Selection batch) {
        super(evidence);
        this.values = values;
        this.prepared = prepared;
        this.batch = batch;
        allowNaN(NanKinds.NONE.limitedTo(evidence.nanBit));
        spans = Extent.around(evidence, values);
        evidence.hasList = true;
    }

    @Override
    void judge(Walk walk, boolean byFilters) throws IOException {
        if (byFilters) {
            verdict = isDenied(walk.index) ? Verdict.NO : Verdict.MAYBE;
            return;
        }
        Statistics statistics = evidence.statistics(walk.index);
        from = statistics.startIn(values);
        to = statistics.endIn(values);
        if (!statistics.mayHaveValues || from >= to) {
            verdict = Verdict.NO;
        } else if (walk.hasPages != null) {
            verdict = walk.hasPages.test(evidence.column) ? Verdict.ASK_INDEX : Verdict.MAYBE;
        } else {
            verdict =
                    evidence.domain.encoder() != null && statistics.allowsFilter() ? Verdict.ASK_INDEX : Verdict.MAYBE;
        }
    }

    private boolean isDenied(GroupIndex index) throws IOException {
        if (keys == null) {
            Domain.KeyEncoder encoder = Objects.requireNonNull(evidence.domain.encoder());
            keys = prepared.get(encoder, FilterKeys.class, () -> new FilterKeys(encoder.encode(values)));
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

    /** A list's values as one format's filters hold them, if they can. They are hashed once. Thread-safe. */
    private static final class FilterKeys {
        private @Nullable Keys keys;
        private boolean hashed;

        FilterKeys(@Nullable Keys keys) {
            this.keys = keys;
        }

        synchronized boolean canBeAsked() {
            return keys != null;
        }

        synchronized Keys hashes(BloomFilter filter) {
            Keys held = Objects.requireNonNull(keys);
            keys = hashed ? held : filter.hash(held);
            hashed = true;
            return keys;
        }
    }
}

package io.rowsieve.internal.roaring;

import static io.rowsieve.internal.roaring.RoaringContainer.SPAN;

import io.rowsieve.DeletionVector;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.MaskLanes;
import io.rowsieve.internal.memory.Masks;
import java.util.function.LongConsumer;

/**
 * A serialized set of unsigned 64-bit values, which hands each question to the containers that can answer it.
 *
 * <p>Ranges here include their last value, so that they can reach 2^64 - 1, and are never empty.
 */
public final class RoaringSet {
    public final Bytes bytes;
    public final DeletionVector.Encoding encoding;
    public final long byteSize;
    public final long cardinality;

    /** Ascending, and none is empty. */
    private final RoaringBucket[] buckets;

    RoaringSet(Bytes bytes, RoaringBucket[] buckets, DeletionVector.Encoding encoding, long byteSize) {
        this.bytes = bytes;
        this.buckets = buckets;
        this.encoding = encoding;
        this.byteSize = byteSize;
        long sum = 0;
        for (RoaringBucket bucket : buckets) {
            sum += bucket.cardinality;
        }
        cardinality = sum;
    }

    public boolean contains(long value) {
        int found = seekBucket(value >>> 32);
        return found < buckets.length
                && buckets[found].key == value >>> 32
                && buckets[found].contains(containerKey(value), low(value));
    }

    public long first() {
        RoaringBucket bucket = buckets[0];
        int value = bucket.kind(0).first(bytes, bucket.offset(0), bucket.cardinality(0), 0, SPAN);
        if (value == SPAN) {
            throw RoaringBytes.malformed(bucket.offset(0), "a container holds no value");
        }
        return bucket.base(0) + value;
    }

    public long last() {
        RoaringBucket bucket = buckets[buckets.length - 1];
        int index = bucket.containers - 1;
        return bucket.base(index) + bucket.kind(index).last(bytes, bucket.offset(index), bucket.cardinality(index));
    }

    public long count(long first, long last) {
        return walk(first, last, Long.MAX_VALUE, this, (unused, bytes, kind, at, cardinality, base, from, to) -> {
            return to - from == SPAN ? cardinality : kind.count(bytes, at, cardinality, from, to);
        });
    }

    public boolean intersects(long first, long last) {
        long found = walk(first, last, 1, this, (unused, bytes, kind, at, cardinality, base, from, to) -> {
            return kind.first(bytes, at, cardinality, from, to) < to ? 1 : 0;
        });
        return found > 0;
    }

    public void forEach(long first, long last, LongConsumer consumer) {
        walk(first, last, Long.MAX_VALUE, consumer, (target, bytes, kind, at, cardinality, base, from, to) -> {
            kind.forEach(bytes, at, cardinality, from, to, base, target);
            return 0;
        });
    }

    public void forEachRun(long first, long last, RunJoiner joiner) {
        walk(first, last, Long.MAX_VALUE, joiner, (target, bytes, kind, at, cardinality, base, from, to) -> {
            kind.forEachRun(bytes, at, cardinality, from, to, base, target);
            return 0;
        });
    }

    /** Sets bit {@code value - first} of a clear {@code mask} for each value present among the next {@code size}. */
    public void mark(MaskLanes lanes, long first, int size, long[] mask, WalkState state) {
        state.lanes = lanes;
        state.firstPosition = first;
        state.target = mask;
        walk(first, first + size - 1, Long.MAX_VALUE, state, (batch, bytes, kind, at, cardinality, base, from, to) -> {
            kind.mark(bytes, at, cardinality, from, to, batch.target, (int) (base + from - batch.firstPosition), batch);
            return 0;
        });
    }

    /** The same in the state's own mask, which has a word to spare and is valid until the state is used again. */
    public long[] maskOf(MaskLanes lanes, long first, int size, WalkState state) {
        long[] mask = state.clearMask(Masks.wordsFor(size) + 1);
        mark(lanes, first, size, mask, state);
        return mask;
    }

    public void validate() {
        for (RoaringBucket bucket : buckets) {
            bucket.validate();
        }
    }

    public long containers(RoaringContainer kind) {
        long count = 0;
        for (RoaringBucket bucket : buckets) {
            for (int index = 0; index < bucket.containers; index++) {
                count += bucket.kind(index).equals(kind) ? 1 : 0;
            }
        }
        return count;
    }

    /**
     * What is done with the values {@code base + from} up to {@code base + to} of one container. Steps get all they
     * need as arguments, since a lambda that captures anything is allocated on each call.
     */
    @FunctionalInterface
    private interface Step<T> {
        int apply(T context, Bytes bytes, RoaringContainer kind, long at, int cardinality, long base, int from, int to);
    }

    /** Applies the step to each container that meets the range, and adds up its results until they are enough. */
    private <T> long walk(long first, long last, long enough, T context, Step<T> step) {
        long sum = 0;
        for (int b = seekBucket(first >>> 32); b < buckets.length && buckets[b].key <= last >>> 32; b++) {
            RoaringBucket bucket = buckets[b];
            int index = bucket.key == first >>> 32 ? bucket.seek(containerKey(first)) : 0;
            for (; index < bucket.containers; index++) {
                long base = bucket.base(index);
                if (base >>> 16 > last >>> 16) {
                    return sum;
                }
                boolean isLast = base >>> 16 == last >>> 16;
                int from = base >>> 16 == first >>> 16 ? low(first) : 0;
                int to = isLast ? low(last) + 1 : SPAN;
                long at = bucket.offset(index);
                sum += step.apply(context, bytes, bucket.kind(index), at, bucket.cardinality(index), base, from, to);
                if (isLast || sum >= enough) {
                    return sum;
                }
            }
        }
        return sum;
    }

    /** The first bucket whose key is at least {@code key}. */
    private int seekBucket(long key) {
        int low = 0;
        int high = buckets.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (buckets[middle].key < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static int containerKey(long value) {
        return (int) value >>> 16;
    }

    private static int low(long value) {
        return (int) value & 0xFFFF;
    }
}

package io.rowsieve.spark.internal;

import io.rowsieve.BloomFilter;
import io.rowsieve.Memory;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag$;

/**
 * A serialized Spark filter that each executor fetches once, and that its tasks probe in place. Spark drops the copies
 * when the driver no longer refers to it. Safe for any number of threads.
 */
public final class SharedFilter implements KeyStep.Source {
    private static final long serialVersionUID = 1;

    private final Broadcast<byte[]> bytes;
    private transient volatile @Nullable BloomFilter view;

    private SharedFilter(Broadcast<byte[]> bytes) {
        this.bytes = bytes;
    }

    /** Shares the array, which must not change afterwards. */
    public static SharedFilter broadcast(SparkContext context, byte[] serialized) {
        return new SharedFilter(context.broadcast(serialized, ClassTag$.MODULE$.apply(byte[].class)));
    }

    @Override
    public BloomFilter get() {
        BloomFilter filter = view;
        if (filter == null) {
            filter = BloomFilter.wrapSpark(Memory.wrap(bytes.value()).asReadOnly());
            view = filter;
        }
        return filter;
    }

    /** Probes an integer of any width. */
    public boolean mightContain(long key) {
        return get().mightContainLong(key);
    }

    /** Probes a string by its bytes, which need not be valid UTF-8. */
    public boolean mightContain(UTF8String key) {
        return mightContain(key.getBytes());
    }

    /** Probes a binary value. */
    public boolean mightContain(byte[] key) {
        return get().mightContainBytes(key);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SharedFilter filter && bytes.id() == filter.bytes.id();
    }

    @Override
    public int hashCode() {
        return Long.hashCode(bytes.id());
    }

    @Override
    public String toString() {
        return "filter#" + bytes.id();
    }
}

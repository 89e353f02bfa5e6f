package io.rowsieve.spark.internal.filter;

import io.rowsieve.BloomFilter;
import org.apache.spark.SparkContext;
import org.apache.spark.unsafe.types.UTF8String;

/** A Bloom filter that the user gave. It can be probed row by row too, as it must be without the extension. */
public record UserFilter(RuntimeFilter filter) implements FilterSource {
    @Override
    public RuntimeFilter build(SparkContext context) {
        return filter;
    }

    @Override
    public String functionName() {
        return "rowsieve_might_contain";
    }

    /** Probes an integer of any width. Generated code calls these. */
    public boolean mightContain(long key) {
        return ((BloomFilter) filter.open()).mightContainLong(key);
    }

    /** Probes a string by its bytes, which need not be valid UTF-8. */
    public boolean mightContain(UTF8String key) {
        return mightContain(key.getBytes());
    }

    public boolean mightContain(byte[] key) {
        return ((BloomFilter) filter.open()).mightContainBytes(key);
    }

    @Override
    public String toString() {
        return filter.toString();
    }
}

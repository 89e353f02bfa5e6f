package io.rowsieve;

import io.rowsieve.internal.bloom.FilterCodec;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.bloom.Sizing;
import io.rowsieve.internal.bloom.SplitBlock;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The format, size, hash count and seed of a Bloom filter. Filters with equal specs can be merged.
 *
 * <p>New sizes are rounded up to a power of two, so that the filter can be folded and is indexed by a mask.
 * {@link #exactSize()} gives the size that Spark, ORC or parquet-java would choose. Rounding keeps the hash count,
 * and is left out where it would pass the format's limit.
 *
 * <p>Parquet's default size keeps the requested rate. Spark's and ORC's stay within 15% of it for at least 100 keys, if
 * {@code keys * rate} is at least 1. Below that, double hashing has a floor, since few bits allow few distinct
 * patterns. Spark V1 uses only 2^31 bits, and so cannot keep a rate of 0.01 beyond about 220 million keys.
 *
 * <table>
 * <caption>The measured rate over the requested one, at the most keys that a size is chosen for</caption>
 * <tr><th>Keys<th>Rate<th>Spark V1<th>Spark V2<th>ORC
 * <tr><td>100<td>0.001<td>1.1<td>1.8<td>1.2
 * <tr><td>100<td>0.0001<td>2.8<td>6.7<td>2.9
 * <tr><td>1,000<td>0.00001<td>2.4<td>4.5<td>2.1
 * <tr><td>10<td>0.01<td>1.3<td>2.2<td>1.3
 * <tr><td>10<td>0.0001<td>19<td>53<td>16
 * </table>
 *
 * <p>A rate so high that Spark would round the size down to no bits, and refuse it, gives 64 bits and one hash.
 *
 * <p>Immutable. An argument outside the format's limits throws {@link IllegalArgumentException}.
 */
@SuppressWarnings("exports") // Users need no JSpecify.
public final class BloomSpec {
    private final FilterShape shape;
    private final long exactBitSize;

    private BloomSpec(BloomFormat format, long bitSize, long exactBitSize, long hashCount, int seed) {
        String problem = Sizing.problemWith(format, bitSize, hashCount);
        if (problem != null) {
            throw new IllegalArgumentException(problem);
        }
        this.shape = new FilterShape(format, bitSize, (int) hashCount, seed);
        this.exactBitSize = exactBitSize;
    }

    /** The spec of a filter that was read. */
    BloomSpec(FilterShape shape) {
        this.shape = shape;
        this.exactBitSize = shape.bitSize();
    }

    /**
     * {@return a spec sized for a false-positive rate}
     *
     * @param format the format
     * @param items the expected number of distinct keys, at least 1
     * @param fpp the false-positive rate, between 0 and 1
     */
    public static BloomSpec of(BloomFormat format, long items, double fpp) {
        checkItems(items);
        checkRate(fpp);
        long bits = switch (format) {
            // A few items at a high rate round down to no bits at all.
            case SPARK_V1, SPARK_V2 -> Math.max(1, Sizing.classicBits(items, fpp));
            // ORC adds a word even to an exact multiple of 64.
            case ORC -> Math.min(Sizing.classicBits(items, fpp), Long.MAX_VALUE - 1) + 1;
            case PARQUET -> Sizing.parquetBitsKeeping(items, fpp);
        };
        if (bits > Sizing.maxBits(format)) {
            throw new IllegalArgumentException("an item count of " + items + " at a false-positive rate of " + fpp
                    + " needs a size outside the " + format + " limits of 1 to " + Sizing.maxBits(format)
                    + " bits; ask for fewer items or a higher rate");
        }
        return switch (format) {
            case SPARK_V1, SPARK_V2, ORC -> ofBits(format, items, bits);
            case PARQUET -> new BloomSpec(format, bits, Sizing.parquetJavaBits(items, fpp), SplitBlock.HASH_COUNT, 0);
        };
    }

    /**
     * {@return a spec of at least the given size, with the best hash count for that size}
     *
     * @param format the format
     * @param items the expected number of distinct keys, at least 1
     * @param bits the size wanted, at least 1; for Spark and ORC at most about 94,500 for each item
     */
    public static BloomSpec ofBits(BloomFormat format, long items, long bits) {
        checkItems(items);
        if (bits < 1 || bits > Sizing.maxBits(format)) {
            throw new IllegalArgumentException(Sizing.sizeProblem(format, bits));
        }
        int unit = Sizing.unitBits(format);
        long exact = (bits + unit - 1) & -unit;
        long hashCount = switch (format) {
            case SPARK_V1, SPARK_V2 -> Sizing.classicHashCount(items, bits);
            case ORC -> Sizing.classicHashCount(items, exact);
            case PARQUET -> SplitBlock.HASH_COUNT;
        };
        // Not capped: the reference library merges only with a filter of its own hash count.
        if (hashCount > Sizing.MAX_HASH_COUNT) {
            throw new IllegalArgumentException("a size of " + bits + " bits for an item count of " + items
                    + " needs a hash count over the limit of " + Sizing.MAX_HASH_COUNT
                    + "; ask for fewer bits or more items");
        }
        return new BloomSpec(format, Sizing.rounded(format, exact), exact, hashCount, 0);
    }

    /**
     * {@return a spec with exactly the given size and hash count}
     *
     * @param format the format
     * @param bitSize a multiple of 64, or of 256 for Parquet
     * @param hashCount the bits per key, from 1 to 65,536; always 8 for Parquet
     */
    public static BloomSpec ofShape(BloomFormat format, long bitSize, int hashCount) {
        return new BloomSpec(format, bitSize, bitSize, hashCount, 0);
    }

    /**
     * {@return this spec with the reference library's own size, so that the filters of both can be merged} Only a spec
     * that was sized by a key count knows that size, which {@link #equals} ignores. Any other keeps its own.
     */
    public BloomSpec exactSize() {
        return withBitSize(exactBitSize);
    }

    /**
     * {@return this spec with another seed}
     *
     * @param seed the seed; only {@link BloomFormat#SPARK_V2} can store one other than 0
     */
    public BloomSpec withSeed(int seed) {
        if (seed != 0 && format() != BloomFormat.SPARK_V2) {
            throw new IllegalArgumentException("a " + format() + " filter has no seed, so it cannot take " + seed);
        }
        return new BloomSpec(format(), bitSize(), exactBitSize, hashCount(), seed);
    }

    /** {@return the format} */
    public BloomFormat format() {
        return shape.format();
    }

    /** {@return the number of bits} */
    public long bitSize() {
        return shape.bitSize();
    }

    /** {@return the number of bits that each key sets, often called k} */
    public int hashCount() {
        return shape.hashCount();
    }

    /** {@return the seed of the hash} */
    public int seed() {
        return shape.seed();
    }

    /** {@return the number of bytes that {@link BloomFilter#writeTo} writes} */
    public long serializedSize() {
        return FilterCodec.header(shape).length + shape.byteSize();
    }

    /**
     * {@return a new, empty filter}
     *
     * @param allocator supplies and owns its {@code bitSize() / 8} bytes
     */
    public BloomFilter create(Allocator allocator) {
        StoredFilter filter = allocate(allocator);
        filter.clear();
        return filter;
    }

    /**
     * {@return a new, empty filter that lives inside its own serialized form} In a mapped file, that file is a valid
     * filter after every put.
     *
     * @param serialized exactly {@link #serializedSize()} bytes, which are overwritten and which the caller owns
     */
    public BloomFilter createIn(Memory serialized) {
        checkLength(serialized, serializedSize());
        byte[] header = FilterCodec.header(shape);
        serialized.copyFrom(0, header, 0, header.length);
        BloomFilter filter = wrapBits(serialized.slice(header.length, shape.byteSize()));
        filter.clear();
        return filter;
    }

    /**
     * {@return a filter over an existing bit set that has no header}
     *
     * @param bitSet exactly {@code bitSize() / 8} bytes as the format stores them, which are not copied
     */
    public BloomFilter wrapBits(Memory bitSet) {
        checkLength(bitSet, shape.byteSize());
        return new StoredFilter(this, bitSet.bytes());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BloomSpec spec
                && format() == spec.format()
                && bitSize() == spec.bitSize()
                && hashCount() == spec.hashCount()
                && seed() == spec.seed();
    }

    @Override
    public int hashCode() {
        return Objects.hash(format().name(), bitSize(), hashCount(), seed());
    }

    @Override
    public String toString() {
        return shape.toString();
    }

    FilterShape shape() {
        return shape;
    }

    BloomSpec withBitSize(long bitSize) {
        return new BloomSpec(format(), bitSize, bitSize, hashCount(), seed());
    }

    /** A filter whose bits are whatever the allocator left there. */
    StoredFilter allocate(Allocator allocator) {
        return new StoredFilter(this, Memory.allocateExactly(allocator, shape.byteSize()));
    }

    static void checkRate(double fpp) {
        if (!(fpp > 0 && fpp < 1)) {
            throw new IllegalArgumentException("the false-positive rate must be between 0 and 1, not " + fpp);
        }
    }

    private static void checkItems(long items) {
        if (items < 1) {
            throw new IllegalArgumentException("the expected number of items must be at least 1, not " + items);
        }
    }

    private void checkLength(Memory memory, long expected) {
        if (memory.byteSize() != expected) {
            throw new IllegalArgumentException(this + " needs " + expected + " bytes, not " + memory.byteSize());
        }
    }
}

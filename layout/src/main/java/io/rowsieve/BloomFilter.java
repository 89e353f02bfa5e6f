package io.rowsieve;

import io.rowsieve.internal.bloom.FilterCodec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/**
 * A Bloom filter with the hashes and bytes of Spark, ORC or Parquet. It never denies a key that was put.
 *
 * <p>Floating-point keys are matched by their bits, so 0.0 and -0.0 differ; under SQL equality, probe both. Spark
 * formats take them only as {@link Keys#sparkRuntimeHashed()}, as Spark does.
 *
 * <p>A filter does not own its memory, and throws {@link IllegalStateException} once that is closed. Changing a filter
 * in read-only memory throws {@link UnsupportedOperationException}. Bad keys throw {@link IllegalArgumentException}.
 * A call that is refused leaves the filter and the selection as they were.
 *
 * <p>Any number of threads may probe and read a filter, each with its own {@link Selection}. A change needs the filter
 * to itself, except through {@link #concurrentWriter()}.
 */
public sealed interface BloomFilter extends KeyFilter permits StoredFilter {
    /**
     * {@return the spec of a Spark V2 filter, as from {@link BloomSpec#of}}
     *
     * @param items the expected number of distinct keys
     * @param fpp the false-positive rate
     */
    static BloomSpec spark(long items, double fpp) {
        return BloomSpec.of(BloomFormat.SPARK_V2, items, fpp);
    }

    /**
     * {@return the spec of an ORC filter, as from {@link BloomSpec#of}}
     *
     * @param items the expected number of distinct keys
     * @param fpp the false-positive rate
     */
    static BloomSpec orc(long items, double fpp) {
        return BloomSpec.of(BloomFormat.ORC, items, fpp);
    }

    /**
     * {@return the spec of a Parquet split-block filter, as from {@link BloomSpec#of}}
     *
     * @param items the expected number of distinct keys
     * @param fpp the false-positive rate
     */
    static BloomSpec parquet(long items, double fpp) {
        return BloomSpec.of(BloomFormat.PARQUET, items, fpp);
    }

    /**
     * {@return a filter over serialized bytes, in place} It keeps their size, and puts write to them.
     *
     * <p>Two ORC messages give a read-only filter. The older {@code bitset} encoding has tags between its words, so it
     * is copied to the heap. A message without a hash count is probed at its first position only, which is safe
     * whatever the count was.
     *
     * <p>This is stricter than the formats' own libraries, since damage would lose keys silently. It refuses bytes
     * after a Spark filter, a hash count or word count under 1, a hash count over 65,536, and an unknown field in a
     * Parquet header.
     *
     * @param format the format
     * @param serialized exactly one filter
     * @throws MalformedDataException if the bytes are anything else
     */
    static BloomFilter wrap(BloomFormat format, Memory serialized) {
        return new StoredFilter(FilterCodec.wrap(format, serialized.bytes()));
    }

    /**
     * {@return a filter over Spark's serialized bytes of either version, in place}
     *
     * @param serialized exactly one filter
     * @throws MalformedDataException if the bytes are anything else
     */
    static BloomFilter wrapSpark(Memory serialized) {
        return new StoredFilter(FilterCodec.wrap(null, serialized.bytes()));
    }

    /**
     * {@return a filter streamed into new memory} The header is checked against the length before anything is
     * allocated.
     *
     * @param format the format
     * @param in the bytes; no more than {@code length} are read, and the stream stays open
     * @param length the size of the serialized filter
     * @param allocator supplies and owns the memory
     * @throws IOException if the stream fails
     * @throws MalformedDataException if the bytes are not exactly one filter
     */
    static BloomFilter read(BloomFormat format, InputStream in, long length, Allocator allocator) throws IOException {
        return new StoredFilter(FilterCodec.read(format, in, length, size -> Memory.allocateExactly(allocator, size)));
    }

    /**
     * {@return a Spark filter of either version, streamed into new memory as by {@link #read}}
     *
     * @param in the bytes
     * @param length the size of the serialized filter
     * @param allocator supplies and owns the memory
     * @throws IOException if the stream fails
     * @throws MalformedDataException if the bytes are not exactly one filter
     */
    static BloomFilter readSpark(InputStream in, long length, Allocator allocator) throws IOException {
        return new StoredFilter(FilterCodec.read(null, in, length, size -> Memory.allocateExactly(allocator, size)));
    }

    /** {@return the format, size, hash count and seed} */
    BloomSpec spec();

    /**
     * Adds every key that is not null.
     *
     * @param keys the keys, which must not lie in the filter's own memory
     */
    void put(Keys keys);

    /**
     * Adds the selected keys that are not null.
     *
     * @param keys the keys
     * @param rows a selection of the same size, which is left as it is
     */
    void put(Keys keys, Selection rows);

    /**
     * Removes from a selection the rows whose key is null or surely absent. The fewer are selected, the less it costs.
     *
     * @param keys the keys
     * @param rows a selection of the same size
     */
    @Override
    void mightContain(Keys keys, Selection rows);

    /**
     * {@return false if every selected key is null or surely absent} It stops soon after the first that may be present.
     *
     * @param keys the keys, best from {@link #hash} when many filters are asked
     * @param rows a selection of the same size, which is left as it is
     */
    boolean mightContainAny(Keys keys, Selection rows);

    /**
     * {@return the hashes of the keys, on the heap} They stand for the keys in every filter of this format and seed,
     * whatever its size, and Spark's two versions share them. Other filters refuse them. Nulls stay null.
     *
     * @param keys the keys
     */
    Keys hash(Keys keys);

    /**
     * Hashes the selected keys into an array that the caller reuses, and removes the null rows from the selection.
     * {@link Keys#hashes(long[])} of the array then stands for those rows in every filter of this format and seed.
     *
     * @param keys the keys
     * @param rows a selection of the same size
     * @param hashes has room for every row, apart from the keys. Row {@code i} is written to element {@code i}, and
     *     the elements of rows that were not selected are left as they are
     */
    default void hash(Keys keys, Selection rows, long[] hashes) {
        stored().hashInto(keys, rows, hashes);
    }

    /**
     * Adds one key.
     *
     * @param key an int, which Spark and ORC widen to a long and Parquet does not
     * @return whether a bit changed, in which case the key is surely new
     */
    boolean putInt(int key);

    /**
     * Adds one key.
     *
     * @param key a long
     * @return whether a bit changed, in which case the key is surely new
     */
    boolean putLong(long key);

    /**
     * Adds one key.
     *
     * @param key a float, by its bits
     * @return whether a bit changed, in which case the key is surely new
     */
    boolean putFloat(float key);

    /**
     * Adds one key.
     *
     * @param key a double, by its bits
     * @return whether a bit changed, in which case the key is surely new
     */
    boolean putDouble(double key);

    /**
     * Adds one key.
     *
     * @param key a byte string
     * @return whether a bit changed, in which case the key is surely new
     */
    boolean putBytes(byte[] key);

    /**
     * Adds one key.
     *
     * @param key a string, as UTF-8
     * @return whether a bit changed, in which case the key is surely new
     */
    default boolean putString(String key) {
        return putBytes(key.getBytes(StandardCharsets.UTF_8));
    }

    /**
     * Adds one key by its hash. For Parquet that is XXH64, or any well-mixed 64 bits if no other reader matters. For
     * ORC it is ORC's 64-bit hash. For Spark the first Murmur3 result is the low half and the second the high half.
     *
     * @param hash the hash
     * @return whether a bit changed, in which case the key is surely new
     */
    boolean putHash(long hash);

    /**
     * {@return false if the key is surely absent}
     *
     * @param key an int, which Spark and ORC widen to a long and Parquet does not
     */
    boolean mightContainInt(int key);

    /**
     * {@return false if the key is surely absent}
     *
     * @param key a long
     */
    boolean mightContainLong(long key);

    /**
     * {@return false if the key is surely absent}
     *
     * @param key a float, by its bits
     */
    boolean mightContainFloat(float key);

    /**
     * {@return false if the key is surely absent}
     *
     * @param key a double, by its bits
     */
    boolean mightContainDouble(double key);

    /**
     * {@return false if the key is surely absent}
     *
     * @param key a byte string
     */
    boolean mightContainBytes(byte[] key);

    /**
     * {@return false if the key is surely absent}
     *
     * @param key a string, as UTF-8
     */
    default boolean mightContainString(String key) {
        return mightContainBytes(key.getBytes(StandardCharsets.UTF_8));
    }

    /**
     * {@return false if the key is surely absent}
     *
     * @param hash the key's hash, as for {@link #putHash}
     */
    boolean mightContainHash(long hash);

    /** {@return a writer for one of several threads that build this filter together} */
    ConcurrentWriter concurrentWriter();

    /**
     * Adds every key of another filter. If that is larger by a power of two, it is folded on the way.
     *
     * @param other the filter, which is left as it is
     * @throws IllegalArgumentException naming the field that differs. Of two sizes, merge into the smaller
     */
    void merge(BloomFilter other);

    /**
     * Keeps only the bits that another filter has too. Every key of both still passes.
     *
     * @param other the filter, under the rules of {@link #merge}
     * @throws IllegalArgumentException naming the field that differs
     */
    void intersect(BloomFilter other);

    /** Removes every key. */
    void clear();

    /**
     * {@return a writable copy}
     *
     * @param allocator supplies and owns its memory
     */
    BloomFilter copy(Allocator allocator);

    /**
     * {@return a copy, halved for as long as its {@link #expectedFpp()} stays within a rate} It is bit for bit the
     * filter that the same keys give at that size with the same hash count.
     *
     * @param fpp the highest false-positive rate, between 0 and 1
     * @param allocator supplies and owns its memory
     * @throws IllegalArgumentException if the rate is not between 0 and 1
     */
    BloomFilter fold(double fpp, Allocator allocator);

    /**
     * {@return a copy, halved down to a size}
     *
     * @param bitSize this filter's size divided by a power of two
     * @param allocator supplies and owns its memory
     * @throws IllegalArgumentException if halving does not lead to that size, or the format has no such size
     */
    BloomFilter foldTo(long bitSize, Allocator allocator);

    /** {@return the number of set bits, counted now} */
    long countSetBits();

    /** {@return the chance that an absent key passes, judged from the bits that are set now} */
    double expectedFpp();

    /** {@return an estimate of the number of distinct keys, or {@link Long#MAX_VALUE} if every bit is set} */
    long estimatedKeys();

    /** {@return a view of the bit set, as the format stores it and {@link BloomSpec#wrapBits} takes it} */
    default Memory bits() {
        return stored().bitsAsMemory();
    }

    /** {@return the bytes of the bit set} A filter keeps no scratch space: see {@link Selection#bytesHeld()}. */
    long bytesHeld();

    /**
     * Streams the serialized form, without a copy of the whole. ORC gets the {@code utf8bitset} encoding.
     *
     * @param out the stream, which is neither flushed nor closed
     * @throws IOException if the stream fails
     */
    void writeTo(OutputStream out) throws IOException;

    /**
     * Writes the serialized form to the start of some memory.
     *
     * @param target at least {@link BloomSpec#serializedSize()} bytes, apart from the filter's own
     * @throws IllegalArgumentException if the target is too small, or overlaps the filter
     */
    void writeTo(Memory target);

    /**
     * Streams an ORC filter in the {@code bitset} encoding, for a stream of the older {@code BLOOM_FILTER} kind.
     *
     * @param out the stream, which is neither flushed nor closed
     * @throws IOException if the stream fails
     * @throws IllegalStateException if this is not an ORC filter
     */
    void writeOrcBitsetTo(OutputStream out) throws IOException;

    /**
     * {@return the serialized form}
     *
     * @throws IllegalStateException if it is more than an array can hold
     */
    byte[] toByteArray();

    /** The one implementation. Newer methods are defaults over it, since the API check does not know of sealing. */
    private StoredFilter stored() {
        return (StoredFilter) this;
    }
}

package io.rowsieve.jmh;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.Memory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.io.api.Binary;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.util.sketch.BloomFilter.Version;

/** A format's own filter class. A JVM loads one implementation, so the JIT inlines these calls away. */
interface PeerFilter {
    void put(long key);

    void put(byte[] key);

    boolean mightContain(long key);

    boolean mightContain(byte[] key);

    default void putInt(int key) {
        put(key);
    }

    default boolean mightContainInt(int key) {
        return mightContain(key);
    }

    /** Returns the bare bit set, in the format's byte order. */
    byte[] bits() throws IOException;

    /** Returns an empty filter with the size and the hash count of the spec. */
    static PeerFilter create(BloomSpec spec) {
        int bytes = Math.toIntExact(spec.bitSize() / Byte.SIZE);
        return switch (spec.format()) {
            case SPARK_V1, SPARK_V2 -> Spark.create(spec);
            case ORC -> Orc.create(spec);
            case PARQUET -> Parquet.over(new byte[bytes]);
        };
    }

    /** Returns a filter that holds the first items of {@link Data}. */
    static PeerFilter filled(BloomSpec spec, int items) {
        PeerFilter filter = create(spec);
        for (int i = 0; i < items; i++) {
            filter.put(Data.key(i));
        }
        return filter;
    }

    /** Returns a filter of ours with the same bits. */
    default BloomFilter toOurs(BloomSpec spec, Allocator allocator) throws IOException {
        return spec.wrapBits(Memory.wrap(bits())).copy(allocator);
    }

    default void put(long[] keys, int first, int size) {
        for (int row = 0; row < size; row++) {
            put(keys[first + row]);
        }
    }

    /** Probes a batch as an engine does, with no branch of its own, and returns the number of row ids written. */
    default int probe(long[] keys, int first, int size, int[] rowIds) {
        int kept = 0;
        for (int row = 0; row < size; row++) {
            rowIds[kept] = row;
            kept += mightContain(keys[first + row]) ? 1 : 0;
        }
        return kept;
    }

    /** Tells whether one of our filters has exactly these bits. */
    default boolean hasBitsOf(BloomFilter ours) throws IOException {
        return Arrays.equals(toOurs(ours.spec(), Allocator.heap()).toByteArray(), ours.toByteArray());
    }

    record Spark(org.apache.spark.util.sketch.BloomFilter filter) implements PeerFilter {
        static Spark create(BloomSpec spec) {
            // Spark takes no hash count, so name the number of items for which it picks the one we need.
            long items = Math.round((double) spec.bitSize() * Math.log(2) / spec.hashCount());
            return new Spark(
                    org.apache.spark.util.sketch.BloomFilter.create(version(spec.format()), items, spec.bitSize(), 0));
        }

        static Version version(BloomFormat format) {
            return format == BloomFormat.SPARK_V1 ? Version.V1 : Version.V2;
        }

        @Override
        public void put(long key) {
            filter.putLong(key);
        }

        @Override
        public boolean mightContain(long key) {
            return filter.mightContainLong(key);
        }

        @Override
        public void put(byte[] key) {
            filter.putBinary(key);
        }

        @Override
        public boolean mightContain(byte[] key) {
            return filter.mightContainBinary(key);
        }

        @Override
        public byte[] bits() throws IOException {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            filter.writeTo(out);
            return Arrays.copyOfRange(out.toByteArray(), out.size() - (int) (filter.bitSize() / Byte.SIZE), out.size());
        }
    }

    /** Spark's runtime join filter: {@code might_contain(filter, xxhash64(key))}. */
    record SparkRuntime(PeerFilter hashes) implements PeerFilter {
        private static final long SEED = 42;

        @Override
        public void put(long key) {
            hashes.put(XXH64.hashLong(key, SEED));
        }

        @Override
        public boolean mightContain(long key) {
            return hashes.mightContain(XXH64.hashLong(key, SEED));
        }

        @Override
        public void put(byte[] key) {
            hashes.put(XXH64.hashUnsafeBytes(key, Platform.BYTE_ARRAY_OFFSET, key.length, SEED));
        }

        @Override
        public boolean mightContain(byte[] key) {
            return hashes.mightContain(XXH64.hashUnsafeBytes(key, Platform.BYTE_ARRAY_OFFSET, key.length, SEED));
        }

        @Override
        public byte[] bits() throws IOException {
            return hashes.bits();
        }
    }

    record Orc(org.apache.orc.util.BloomFilter filter) implements PeerFilter {
        static Orc create(BloomSpec spec) {
            long[] words = new long[(int) (spec.bitSize() / Long.SIZE)];
            return new Orc(new org.apache.orc.util.BloomFilter(words, spec.hashCount()));
        }

        @Override
        public void put(long key) {
            filter.addLong(key);
        }

        @Override
        public boolean mightContain(long key) {
            return filter.testLong(key);
        }

        @Override
        public void put(byte[] key) {
            filter.addBytes(key, 0, key.length);
        }

        @Override
        public boolean mightContain(byte[] key) {
            return filter.testBytes(key, 0, key.length);
        }

        @Override
        public byte[] bits() {
            ByteBuffer bytes = ByteBuffer.allocate(filter.getBitSize() / Byte.SIZE);
            bytes.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(filter.getBitSet());
            return bytes.array();
        }
    }

    record Parquet(BlockSplitBloomFilter filter) implements PeerFilter {
        static Parquet over(byte[] bits) {
            return new Parquet(new BlockSplitBloomFilter(bits));
        }

        @Override
        public void put(long key) {
            filter.insertHash(filter.hash(key));
        }

        @Override
        public boolean mightContain(long key) {
            return filter.findHash(filter.hash(key));
        }

        @Override
        public void put(byte[] key) {
            filter.insertHash(filter.hash(Binary.fromConstantByteArray(key)));
        }

        @Override
        public boolean mightContain(byte[] key) {
            return filter.findHash(filter.hash(Binary.fromConstantByteArray(key)));
        }

        @Override
        public void putInt(int key) {
            filter.insertHash(filter.hash(key));
        }

        @Override
        public boolean mightContainInt(int key) {
            return filter.findHash(filter.hash(key));
        }

        @Override
        public byte[] bits() throws IOException {
            ByteArrayOutputStream out = new ByteArrayOutputStream(filter.getBitsetSize());
            filter.writeTo(out);
            return out.toByteArray();
        }
    }
}

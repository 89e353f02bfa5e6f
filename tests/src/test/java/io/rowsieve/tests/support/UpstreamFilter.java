package io.rowsieve.tests.support;

import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import org.apache.orc.OrcProto;
import org.apache.orc.util.BloomFilterIO;
import org.apache.orc.util.BloomFilterUtf8;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.io.api.Binary;
import org.apache.spark.sql.catalyst.expressions.XxHash64Function;
import org.apache.spark.sql.types.BinaryType$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType$;
import org.apache.spark.sql.types.FloatType$;
import org.apache.spark.sql.types.IntegerType$;
import org.apache.spark.sql.types.LongType$;
import org.apache.spark.util.sketch.BloomFilter;

/** The filter of spark-sketch, orc-core or parquet-column, for keys of any {@link KeyKind}. */
public interface UpstreamFilter {
    void put(Object key);

    boolean mightContain(Object key);

    /** Returns the filter as its library serializes it. */
    byte[] serialized();

    /** Returns the bits, numbered as the format numbers them. */
    BitSet bits();

    /** Returns an empty filter of the same format, size, k and seed. */
    static UpstreamFilter create(BloomSpec spec) {
        int words = Math.toIntExact(spec.bitSize() / 64);
        return switch (spec.format()) {
            case SPARK_V1, SPARK_V2 -> {
                // Spark's factories derive k, so a chosen k has to come in through its serialized form.
                boolean v2 = spec.format() == BloomFormat.SPARK_V2;
                ByteBuffer empty =
                        ByteBuffer.allocate(16 + 8 * words).putInt(v2 ? 2 : 1).putInt(spec.hashCount());
                yield readSpark(
                        (v2 ? empty.putInt(spec.seed()) : empty).putInt(words).array());
            }
            case ORC -> new Orc(new BloomFilterUtf8(new long[words], spec.hashCount()));
            case PARQUET -> new Parquet(new BlockSplitBloomFilter(new byte[8 * words]));
        };
    }

    /** Has Spark read a filter. */
    static Spark readSpark(byte[] serialized) {
        try {
            return new Spark(BloomFilter.readFrom(serialized));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns Spark SQL's {@code xxhash64(key)}; the key may be null. */
    static long sparkRuntimeHash(Object key) {
        return sparkRuntimeHashAfter(42, key);
    }

    /** The same of a further column, given the hash of those before it. */
    static long sparkRuntimeHashAfter(long before, Object key) {
        DataType type = BinaryType$.MODULE$;
        if (key instanceof Integer) {
            type = IntegerType$.MODULE$;
        } else if (key instanceof Long) {
            type = LongType$.MODULE$;
        } else if (key instanceof Float) {
            type = FloatType$.MODULE$;
        } else if (key instanceof Double) {
            type = DoubleType$.MODULE$;
        }
        return XxHash64Function.hash(key, type, before, false, false);
    }

    /** Returns Spark SQL's {@code xxhash64} of a value in Spark's own representation. */
    static long sparkRuntimeHash(Object value, DataType type) {
        return XxHash64Function.hash(value, type, 42, false, false);
    }

    /** Returns what the writer writes. */
    static byte[] written(Writer writer) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            writer.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    /** Something that writes itself to a stream. */
    interface Writer {
        void writeTo(OutputStream out) throws IOException;
    }

    /** spark-sketch. */
    record Spark(BloomFilter filter) implements UpstreamFilter {
        @Override
        public void put(Object key) {
            filter.put(key);
        }

        @Override
        public boolean mightContain(Object key) {
            return filter.mightContain(key);
        }

        @Override
        public byte[] serialized() {
            return written(filter::writeTo);
        }

        @Override
        public BitSet bits() {
            byte[] bytes = serialized();
            int length = (int) (filter.bitSize() / 8);
            return BitSet.valueOf(
                    ByteBuffer.wrap(bytes, bytes.length - length, length).asLongBuffer());
        }
    }

    /** orc-core, given keys as its column writers give them. */
    record Orc(BloomFilterUtf8 filter) implements UpstreamFilter {
        @Override
        public void put(Object key) {
            if (key instanceof byte[] bytes) {
                filter.add(bytes);
            } else if (key instanceof Float || key instanceof Double) {
                filter.addDouble(((Number) key).doubleValue());
            } else {
                filter.addLong(((Number) key).longValue());
            }
        }

        @Override
        public boolean mightContain(Object key) {
            if (key instanceof Float || key instanceof Double) {
                return filter.testDouble(((Number) key).doubleValue());
            }
            return key instanceof byte[] bytes ? filter.test(bytes) : filter.testLong(((Number) key).longValue());
        }

        @Override
        public byte[] serialized() {
            return message(filter);
        }

        /** Returns the message in the older encoding, with the words as repeated fixed64. */
        public byte[] serializedAsBitset() {
            return message(new org.apache.orc.util.BloomFilter(filter.getBitSet(), filter.getNumHashFunctions()));
        }

        @Override
        public BitSet bits() {
            return BitSet.valueOf(filter.getBitSet());
        }

        private static byte[] message(org.apache.orc.util.BloomFilter filter) {
            OrcProto.BloomFilter.Builder message = OrcProto.BloomFilter.newBuilder();
            BloomFilterIO.serialize(message, filter);
            return message.build().toByteArray();
        }
    }

    /** parquet-column. */
    record Parquet(BlockSplitBloomFilter filter) implements UpstreamFilter {
        @Override
        public void put(Object key) {
            filter.insertHash(hash(key));
        }

        @Override
        public boolean mightContain(Object key) {
            return filter.findHash(hash(key));
        }

        /** Returns the key's XXH64. */
        public long hash(Object key) {
            return filter.hash(key instanceof byte[] bytes ? (Object) Binary.fromConstantByteArray(bytes) : key);
        }

        @Override
        public byte[] serialized() {
            return written(out -> {
                Util.writeBloomFilterHeader(ParquetMetadataConverter.toBloomFilterHeader(filter), out);
                filter.writeTo(out);
            });
        }

        @Override
        public BitSet bits() {
            return BitSet.valueOf(written(filter::writeTo));
        }
    }
}

package io.rowsieve.internal.bloom;

import io.rowsieve.BloomFormat;
import io.rowsieve.internal.Backends;
import io.rowsieve.internal.memory.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The serialized form of each format. When reading, a null format stands for either version of Spark's. */
public final class FilterCodec {
    private static final String SPARK = "Spark Bloom filter";

    private FilterCodec() {}

    /** What precedes the bit set. */
    public static byte[] header(FilterShape shape) {
        return switch (shape.format()) {
            case SPARK_V1, SPARK_V2 -> SparkHeader.encode(shape);
            case ORC -> OrcMessage.encodeHeader(shape);
            case PARQUET -> ParquetHeader.encode(shape);
        };
    }

    /** Writes an ORC filter in the older encoding, which has a tag before each word. */
    public static void writeOrcBitset(FilterShape shape, Bytes bits, OutputStream out) throws IOException {
        OrcMessage.writeBitset(shape, bits, out);
    }

    public static FilterBits wrap(@Nullable BloomFormat format, Bytes serialized) {
        return parse(format, FilterInput.of(nameOf(format), serialized));
    }

    public static FilterBits read(
            @Nullable BloomFormat format, InputStream in, long length, LongFunction<Bytes> allocator)
            throws IOException {
        if (length < 0) {
            throw new IllegalArgumentException("the length must not be negative: " + length);
        }
        try {
            return parse(format, FilterInput.of(nameOf(format), in, length, allocator));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** The size of a Parquet filter with its header, from its first bytes. */
    public static long parquetSize(byte[] start) {
        FilterInput in =
                FilterInput.of(nameOf(BloomFormat.PARQUET), Backends.storage().wrap(start, 0, start.length));
        long bitSetBytes = ParquetHeader.read(in).byteSize();
        return in.position() + bitSetBytes;
    }

    private static FilterBits parse(@Nullable BloomFormat format, FilterInput in) {
        if (format == null) {
            return in.readRemainingBits(SparkHeader.read(in));
        }
        return switch (format) {
            case SPARK_V1, SPARK_V2 -> in.readRemainingBits(readSparkHeader(format, in));
            case ORC -> OrcMessage.read(in);
            case PARQUET -> in.readRemainingBits(ParquetHeader.read(in));
        };
    }

    private static FilterShape readSparkHeader(BloomFormat version, FilterInput in) {
        FilterShape shape = SparkHeader.read(in);
        if (shape.format() != version) {
            throw in.malformed(0, "the version is " + shape.format() + ", not " + version);
        }
        return shape;
    }

    private static String nameOf(@Nullable BloomFormat format) {
        if (format == null) {
            return SPARK;
        }
        return switch (format) {
            case SPARK_V1, SPARK_V2 -> SPARK;
            case ORC -> "ORC Bloom filter";
            case PARQUET -> "Parquet Bloom filter";
        };
    }
}

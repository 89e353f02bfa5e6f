package io.rowsieve.internal.bloom;

import io.rowsieve.BloomFormat;
import java.nio.ByteBuffer;

/** What precedes Spark's words, as big-endian ints: version, hash count, seed (V2 only), word count. */
final class SparkHeader {
    private SparkHeader() {}

    static byte[] encode(FilterShape shape) {
        int words = (int) (shape.bitSize() / Long.SIZE);
        ByteBuffer header = shape.format() == BloomFormat.SPARK_V1
                ? ByteBuffer.allocate(12).putInt(1).putInt(shape.hashCount())
                : ByteBuffer.allocate(16).putInt(2).putInt(shape.hashCount()).putInt(shape.seed());
        return header.putInt(words).array();
    }

    static FilterShape read(FilterInput in) {
        int version = in.readBigEndianInt();
        if (version != 1 && version != 2) {
            throw in.malformed(0, "unknown version " + version);
        }
        int hashCount = in.readBigEndianInt();
        int seed = version == 1 ? 0 : in.readBigEndianInt();
        int words = in.readBigEndianInt();
        if (words < 1) {
            throw in.malformed(in.position() - Integer.BYTES, "the word count is " + words);
        }
        BloomFormat format = version == 1 ? BloomFormat.SPARK_V1 : BloomFormat.SPARK_V2;
        return in.shape(format, (long) words * Long.SIZE, hashCount, seed);
    }
}

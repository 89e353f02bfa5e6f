package io.rowsieve.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.brotli.dec.BrotliInputStream;

/** Parquet's codecs, in the order of their numbers. */
enum Codec {
    UNCOMPRESSED,
    SNAPPY,
    GZIP,
    LZO,
    BROTLI,
    /** In Hadoop's frames. */
    LZ4,
    ZSTD,
    LZ4_RAW;

    /**
     * Expands a page, which should just fill the target.
     *
     * @return whether it did. On bad input it may also throw anything unchecked
     */
    boolean expand(byte[] page, byte[] target) throws IOException {
        InputStream stored = new ByteArrayInputStream(page);
        return switch (this) {
            case UNCOMPRESSED -> fill(stored, target);
            case SNAPPY -> fill(new SnappyDecompressor(), page, target);
            case GZIP -> fill(new GZIPInputStream(stored), target);
            case LZO -> fill(new LzoHadoopStreams().createInputStream(stored), target);
            case BROTLI -> fill(new BrotliInputStream(stored), target);
            case LZ4 -> fill(new Lz4HadoopStreams().createInputStream(stored), target);
            case ZSTD -> fill(new ZstdDecompressor(), page, target);
            case LZ4_RAW -> fill(new Lz4Decompressor(), page, target);
        };
    }

    private static boolean fill(Decompressor blocks, byte[] page, byte[] target) {
        return blocks.decompress(page, 0, page.length, target, 0, target.length) == target.length;
    }

    private static boolean fill(InputStream stream, byte[] target) throws IOException {
        try (stream) {
            return stream.readNBytes(target, 0, target.length) == target.length && stream.read() < 0;
        }
    }
}

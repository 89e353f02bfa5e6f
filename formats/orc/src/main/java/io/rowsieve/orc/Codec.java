package io.rowsieve.orc;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.brotli.dec.BrotliInputStream;

/** ORC's codecs, in the order of their numbers. */
enum Codec {
    NONE,
    ZLIB,
    SNAPPY,
    LZO,
    LZ4,
    ZSTD,
    BROTLI;

    /** Expands one chunk and returns its length. It may throw anything unchecked on bad input. */
    interface Expander {
        int expand(byte[] in, int from, int length, byte[] out, int to, int room) throws IOException;
    }

    /** An expander may hold state, so each file has its own. */
    Expander newExpander() {
        return switch (this) {
            case NONE -> throw new IllegalStateException("a file without a codec has no chunks");
            case ZLIB -> Codec::inflate;
            case SNAPPY -> adapt(new SnappyDecompressor());
            case LZO -> adapt(new LzoDecompressor());
            case LZ4 -> adapt(new Lz4Decompressor());
            case ZSTD -> adapt(new ZstdDecompressor());
            case BROTLI -> Codec::unbrotli;
        };
    }

    private static Expander adapt(Decompressor decompressor) {
        return decompressor::decompress;
    }

    private static int inflate(byte[] in, int from, int length, byte[] out, int to, int room) throws IOException {
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(in, from, length);
            int size = inflater.inflate(out, to, room);
            // A chunk that fills the block exactly may still have its end mark to read.
            if (!inflater.finished() && (inflater.inflate(new byte[1]) > 0 || !inflater.finished())) {
                throw new IOException("it is cut short, or larger than the block size");
            }
            return size;
        } catch (DataFormatException e) {
            throw new IOException(e.getMessage(), e);
        } finally {
            inflater.end();
        }
    }

    private static int unbrotli(byte[] in, int from, int length, byte[] out, int to, int room) throws IOException {
        // Under its own type it is loaded only for a file that needs it. Spark has no such decoder.
        try (BrotliInputStream stream = new BrotliInputStream(new ByteArrayInputStream(in, from, length))) {
            int size = stream.readNBytes(out, to, room);
            if (size == room && stream.read() >= 0) {
                throw new IOException("it is larger than the block size");
            }
            return size;
        }
    }
}

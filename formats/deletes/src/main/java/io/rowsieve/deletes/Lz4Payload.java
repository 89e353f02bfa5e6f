package io.rowsieve.deletes;

import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.xxhash.XXHashFactory;

/** The text of a compressed Puffin footer, a block at a time and up to a limit. */
final class Lz4Payload extends InputStream {
    /** LZ4 expands up to 255 times, so the file's size is no bound. Room for about 200,000 vectors. */
    private static final int MAX_BYTES = 64 << 20;

    private final InputStream text;
    private final long frameAt;
    private long size;

    Lz4Payload(Memory frame, long frameAt) throws IOException {
        // A copy, or lz4-java would report closed memory as damage.
        // The "safe" classes are plain Java. Only for a content checksum does lz4-java make its own choice.
        // Before 1.16.0 it may refuse linked blocks.
        this.text = new LZ4FrameInputStream(
                new ByteArrayInputStream(frame.toByteArray()),
                LZ4Factory.safeInstance().safeDecompressor(),
                XXHashFactory.safeInstance().hash32(),
                /* readSingleFrame= */ true);
        this.frameAt = frameAt;
    }

    /** Holds the stored size, and the decompressed one, to the limit. */
    static void checkSize(long size, long at) {
        if (size > MAX_BYTES) {
            throw PuffinFooter.malformed(
                    at, "the compressed footer holds more than the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        int count;
        try {
            count = text.read(target, offset, length);
        } catch (IOException | RuntimeException e) {
            // Older versions of lz4-java report some bad headers with a plain RuntimeException.
            throw new MalformedDataException(
                    PuffinFooter.FORMAT, frameAt, "bad LZ4 frame in the footer: " + e.getMessage(), e);
        }
        size += Math.max(count, 0);
        checkSize(size, frameAt);
        return count;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}

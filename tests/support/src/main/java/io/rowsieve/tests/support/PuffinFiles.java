package io.rowsieve.tests.support;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.xxhash.XXHashFactory;

/** Puffin files with a footer of the test's choosing. Each holds the vector {3} in 42 bytes at offset 4. */
public final class PuffinFiles {
    /** A right footer, with the keys in an unusual order. */
    public static final String FOOTER = "{\"blobs\":[{\"offset\":4,\"length\":42,\"fields\":[],"
            + "\"properties\":{\"cardinality\":\"1\",\"referenced-data-file\":\"a.parquet\"},"
            + "\"type\":\"deletion-vector-v1\"},{\"type\":\"other\",\"offset\":\"x\"}]}";

    private static final byte[] MAGIC = {'P', 'F', 'A', '1'};
    private static final byte[] FRAME = Vectors.icebergFrame(3);

    private PuffinFiles() {}

    /** A file with this footer payload, as stored, and these flags. */
    public static byte[] withFooter(byte[] payload, int flags) {
        return ByteBuffer.allocate(FRAME.length + payload.length + 20)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC)
                .put(FRAME)
                .put(MAGIC)
                .put(payload)
                .putInt(payload.length)
                .putInt(flags)
                .put(MAGIC)
                .array();
    }

    /** One LZ4 frame of the bytes, repeated. */
    public static byte[] lz4(byte[] bytes, int times) {
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        try (OutputStream out = new LZ4FrameOutputStream(
                frame,
                LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
                (long) bytes.length * times,
                LZ4Factory.safeInstance().fastCompressor(),
                XXHashFactory.safeInstance().hash32(),
                LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE,
                LZ4FrameOutputStream.FLG.Bits.CONTENT_SIZE)) {
            for (int i = 0; i < times; i++) {
                out.write(bytes);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return frame.toByteArray();
    }
}

package io.rowsieve.tests.support;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.DeletionVector;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.ByteBuffers;
import org.junit.jupiter.api.function.Executable;

/** Small helpers that the deletion vector tests and fuzz targets share. */
public final class Vectors {
    private Vectors() {}

    /** Puts a length before a payload, and its right CRC after it. */
    public static byte[] frame(byte[] payload) {
        CRC32 crc = new CRC32();
        crc.update(payload);
        return ByteBuffer.allocate(payload.length + 8)
                .putInt(payload.length)
                .put(payload)
                .putInt((int) crc.getValue())
                .array();
    }

    /** Parses hex digits, ignoring spaces. */
    public static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    public static Memory memory(String hex) {
        return Memory.wrap(hex(hex));
    }

    public static long[] positions(DeletionVector vector) {
        return collect(vector::forEach);
    }

    public static long[] collect(Consumer<LongConsumer> walk) {
        LongStream.Builder positions = LongStream.builder();
        walk.accept(positions);
        return positions.build().toArray();
    }

    public static PositionDeleteIndex icebergIndex(long... positions) {
        return Deletes.toPositionIndex(
                CloseableIterable.withNoopClose(LongStream.of(positions).boxed().toList()));
    }

    public static byte[] icebergFrame(long... positions) {
        return ByteBuffers.toByteArray(icebergIndex(positions).serialize());
    }

    public static void assertMalformed(String cause, Executable call) {
        MalformedDataException e = assertThrows(MalformedDataException.class, call);
        assertTrue(e.problem().contains(cause), e.getMessage());
    }
}

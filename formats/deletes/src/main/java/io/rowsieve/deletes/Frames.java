package io.rowsieve.deletes;

import io.rowsieve.DeletionVector.Encoding;
import io.rowsieve.internal.roaring.Frame;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/** Serializes bitmaps into frames, with the bytes that the Java writers of the table formats choose. */
final class Frames {
    /** Where the bitmap starts in a frame: after the length and the magic. */
    static final int BITMAP_OFFSET = 2 * Integer.BYTES;

    /** Unused buckets are written up to this key, for position 2^48. Past it they could take gigabytes. */
    private static final int MAX_FILLED_KEY = 1 << 16;

    private static final int MAX_FRAME_BYTES = Integer.MAX_VALUE - 8;

    private Frames() {}

    static byte[] roaring32(RoaringBitmap bitmap) {
        bitmap.runOptimize();
        ByteBuffer frame = start(Encoding.ROARING_32, bitmap.serializedSizeInBytes());
        bitmap.serialize(frame);
        return finish(frame);
    }

    /** Adds an empty bucket for each unused key below the last. */
    static NavigableMap<Integer, RoaringBitmap> withUnusedBuckets(NavigableMap<Integer, RoaringBitmap> used) {
        NavigableMap<Integer, RoaringBitmap> buckets = new TreeMap<>(used);
        if (!used.isEmpty() && used.lastKey() <= MAX_FILLED_KEY) {
            RoaringBitmap empty = new RoaringBitmap();
            for (int key = used.lastKey() - 1; key >= 0; key--) {
                buckets.putIfAbsent(key, empty);
            }
        }
        return buckets;
    }

    /** The map's keys are the upper halves of the positions. */
    static byte[] roaring64(NavigableMap<Integer, RoaringBitmap> buckets) {
        long size = Long.BYTES;
        for (RoaringBitmap bitmap : buckets.values()) {
            bitmap.runOptimize();
            size += Integer.BYTES + (long) bitmap.serializedSizeInBytes();
        }
        ByteBuffer frame = start(Encoding.ROARING_64, size).putLong(buckets.size());
        for (Map.Entry<Integer, RoaringBitmap> bucket : buckets.entrySet()) {
            frame.putInt(bucket.getKey());
            bucket.getValue().serialize(frame);
        }
        return finish(frame);
    }

    private static ByteBuffer start(Encoding encoding, long bitmapSize) {
        long frameSize = Integer.BYTES + bitmapSize + Frame.OVERHEAD;
        if (frameSize > MAX_FRAME_BYTES) {
            throw new IllegalStateException("the vector needs " + frameSize + " bytes, but a frame stops at 2 GiB");
        }
        return ByteBuffer.allocate((int) frameSize)
                .putInt((int) frameSize - Frame.OVERHEAD)
                .putInt(Frame.magicOf(encoding))
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    // The buffer comes from start(), so it has an array and no offset.
    @SuppressWarnings("ByteBufferBackingArray")
    private static byte[] finish(ByteBuffer frame) {
        CRC32 crc = new CRC32();
        crc.update(frame.array(), Integer.BYTES, frame.position() - Integer.BYTES);
        return frame.order(ByteOrder.BIG_ENDIAN).putInt((int) crc.getValue()).array();
    }
}

package io.rowsieve.internal.memory;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * Storage: bounds-checked, little-endian, unaligned bytes.
 *
 * <p>A caller that writes calls {@link #checkWritable} first.
 *
 * <p>A single access is a virtual call, so hot loops use the bulk methods. Each common kind of memory overrides the
 * gather and scatter loops with its own copy: the JIT keeps one type profile per call site, and a loop shared between
 * heap and native memory runs several times slower.
 */
public abstract class Bytes {
    private static final int STREAM_BUFFER_BYTES = 1 << 16;
    private static final int CRC_BUFFER_BYTES = 8192;

    private final Object origin;
    private final long originOffset;
    private final long size;

    /** Two views can overlap only if they have the same {@code origin}, in which they start at their offsets. */
    protected Bytes(Object origin, long originOffset, long size) {
        this.origin = origin;
        this.originOffset = originOffset;
        this.size = size;
    }

    public final long size() {
        return size;
    }

    /** What the bytes lie in. If that is a {@code byte[]}, they may be used there. */
    public final Object origin() {
        return origin;
    }

    public final long originOffset() {
        return originOffset;
    }

    /** Whether the two are known to share a byte. Two mappings of one file are not. */
    public final boolean overlaps(Bytes other) {
        return spansAnyOf(other.originOffset, other.size) && (sharesOriginWith(other) || other.sharesOriginWith(this));
    }

    /** Whether these bytes are known to hold any of an array's elements {@code [first, first + count)}. */
    public final boolean overlaps(Object array, int elementBytes, int first, int count) {
        return spansAnyOf((long) first * elementBytes, (long) count * elementBytes) && liesIn(array);
    }

    /** Whether the bytes are known to lie in this array, or other origin. */
    @SuppressWarnings("ReferenceEquality") // Buffers compare equal by content.
    protected boolean liesIn(Object candidate) {
        return origin == candidate;
    }

    protected boolean sharesOriginWith(Bytes other) {
        return liesIn(other.origin);
    }

    private boolean spansAnyOf(long offset, long length) {
        return Math.max(originOffset, offset) < Math.min(originOffset + size, offset + length);
    }

    /** Whether the two are known to be the very same bytes. */
    public final boolean coincides(Bytes other) {
        return overlaps(other) && originOffset == other.originOffset && size == other.size;
    }

    /** Throws unless this thread may write here now. */
    public final void checkWritable() {
        checkAccessible();
        if (isReadOnly()) {
            throw new UnsupportedOperationException("the memory is read-only");
        }
    }

    /** Throws if the memory is closed or belongs to another thread. Every access checks the same. */
    public abstract void checkAccessible();

    public abstract boolean isReadOnly();

    public abstract boolean isOffHeap();

    public abstract Bytes slice(long offset, long length);

    public abstract Bytes asReadOnly();

    /** A new buffer over the same bytes. Throws {@link UnsupportedOperationException} if no buffer can view them. */
    public abstract ByteBuffer asByteBuffer();

    /** Writes any changes to the mapped file, if there is one. */
    public abstract void force();

    public abstract byte getByte(long offset);

    public abstract short getShort(long offset);

    public abstract int getInt(long offset);

    public abstract long getLong(long offset);

    public abstract void setByte(long offset, byte value);

    public abstract void setInt(long offset, int value);

    public abstract void setLong(long offset, long value);

    public abstract void getBytes(long offset, byte[] target, int at, int count);

    public abstract void getChars(long offset, char[] target, int at, int count);

    public abstract void getInts(long offset, int[] target, int at, int count);

    public abstract void getLongs(long offset, long[] target, int at, int count);

    public abstract void setBytes(long offset, byte[] source, int at, int count);

    public abstract void setInts(long offset, int[] source, int at, int count);

    public abstract void setLongs(long offset, long[] source, int at, int count);

    /** Reads element {@code first + rows[i]} of these 32-bit integers into {@code target[i]}. */
    public void gatherInts(int first, int[] rows, long[] target, int count) {
        for (int i = 0; i < count; i++) {
            target[i] = getInt((long) (first + rows[i]) * Integer.BYTES);
        }
    }

    /** Reads element {@code first + rows[i]} of these 64-bit integers into {@code target[i]}. */
    public void gatherLongs(int first, int[] rows, long[] target, int count) {
        for (int i = 0; i < count; i++) {
            target[i] = getLong((long) (first + rows[i]) * Long.BYTES);
        }
    }

    /** Replaces each index by the 64-bit integer that it names. */
    public void fetchLongs(long[] indexes, int count) {
        for (int i = 0; i < count; i++) {
            indexes[i] = getLong(indexes[i] * Long.BYTES);
        }
    }

    /** Reads the byte that holds each bit position. */
    public void fetchBytes(int[] positions, int[] target, int count) {
        for (int i = 0; i < count; i++) {
            target[i] = getByte(positions[i] >>> 3);
        }
    }

    /** Sets each bit position, one after the other, so that positions in one byte lose nothing. */
    public void setBits(int[] positions, int count) {
        for (int i = 0; i < count; i++) {
            int offset = positions[i] >>> 3;
            setByte(offset, (byte) (getByte(offset) | 1 << (positions[i] & 7)));
        }
    }

    /** Streams all the bytes, without a copy of the whole. */
    public final void writeTo(OutputStream out) throws IOException {
        checkAccessible();
        byte[] buffer = new byte[(int) Math.min(size, STREAM_BUFFER_BYTES)];
        for (long done = 0; done < size; done += buffer.length) {
            int count = (int) Math.min(buffer.length, size - done);
            getBytes(done, buffer, 0, count);
            out.write(buffer, 0, count);
        }
    }

    /**
     * The CRC-32 of all the bytes. It copies, since the JVM's routine crashes on a truncated mapped file, and keeps an
     * arena from being closed while it runs.
     */
    public int crc32() {
        checkAccessible();
        CRC32 crc = new CRC32();
        byte[] buffer = new byte[(int) Math.min(size, CRC_BUFFER_BYTES)];
        for (long done = 0; done < size; done += buffer.length) {
            int count = (int) Math.min(buffer.length, size - done);
            getBytes(done, buffer, 0, count);
            crc.update(buffer, 0, count);
        }
        return (int) crc.getValue();
    }
}

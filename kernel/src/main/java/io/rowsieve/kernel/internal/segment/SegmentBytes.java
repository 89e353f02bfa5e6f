package io.rowsieve.kernel.internal.segment;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.rowsieve.internal.memory.Bytes;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Storage in any segment. By itself it serves the rare heap segments that no ByteBuffer can view. */
class SegmentBytes extends Bytes {
    static final ValueLayout.OfShort SHORT = ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfChar CHAR = ValueLayout.JAVA_CHAR_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    final MemorySegment segment;

    SegmentBytes(MemorySegment segment, Object origin) {
        super(origin, segment.address(), segment.byteSize());
        this.segment = segment;
    }

    Bytes viewOf(MemorySegment part) {
        return new SegmentBytes(part, origin());
    }

    @Override
    protected final boolean sharesOriginWith(Bytes other) {
        if (hidesItsArray() && other instanceof SegmentBytes view) {
            return sharesBytesWith(view.segment);
        }
        return super.sharesOriginWith(other);
    }

    /** Only bytes and row ids are written to an array that no segment views. */
    @Override
    protected final boolean liesIn(Object candidate) {
        if (hidesItsArray() && candidate instanceof byte[] array) {
            return sharesBytesWith(MemorySegment.ofArray(array));
        }
        if (hidesItsArray() && candidate instanceof int[] array) {
            return sharesBytesWith(MemorySegment.ofArray(array));
        }
        return super.liesIn(candidate);
    }

    /** A read-only heap segment does, and stands as its own origin. It can still be compared with a segment. */
    private boolean hidesItsArray() {
        return origin() instanceof MemorySegment;
    }

    private boolean sharesBytesWith(MemorySegment other) {
        return segment.asOverlappingSlice(other).isPresent();
    }

    @Override
    public final void checkAccessible() {
        if (!segment.scope().isAlive()) {
            throw new IllegalStateException("the memory is already closed");
        }
        if (!segment.isAccessibleBy(Thread.currentThread())) {
            throw new WrongThreadException("the memory is confined to another thread");
        }
    }

    @Override
    public final boolean isReadOnly() {
        return segment.isReadOnly();
    }

    @Override
    public final boolean isOffHeap() {
        return segment.isNative();
    }

    @Override
    public final Bytes slice(long offset, long length) {
        return viewOf(segment.asSlice(offset, length));
    }

    @Override
    public final Bytes asReadOnly() {
        return viewOf(segment.asReadOnly());
    }

    @Override
    public final ByteBuffer asByteBuffer() {
        if (size() > Integer.MAX_VALUE - Long.BYTES) {
            throw new UnsupportedOperationException(size() + " bytes do not fit a buffer: take a slice under 2 GiB");
        }
        return segment.asByteBuffer();
    }

    @Override
    public final void force() {
        if (segment.isMapped()) {
            segment.force();
        }
    }

    @Override
    public byte getByte(long offset) {
        return segment.get(JAVA_BYTE, offset);
    }

    @Override
    public short getShort(long offset) {
        return segment.get(SHORT, offset);
    }

    @Override
    public int getInt(long offset) {
        return segment.get(INT, offset);
    }

    @Override
    public long getLong(long offset) {
        return segment.get(LONG, offset);
    }

    @Override
    public void setByte(long offset, byte value) {
        segment.set(JAVA_BYTE, offset, value);
    }

    @Override
    public void setInt(long offset, int value) {
        segment.set(INT, offset, value);
    }

    @Override
    public void setLong(long offset, long value) {
        segment.set(LONG, offset, value);
    }

    @Override
    public final void getBytes(long offset, byte[] target, int at, int count) {
        MemorySegment.copy(segment, JAVA_BYTE, offset, target, at, count);
    }

    @Override
    public final void getChars(long offset, char[] target, int at, int count) {
        MemorySegment.copy(segment, CHAR, offset, target, at, count);
    }

    @Override
    public final void getInts(long offset, int[] target, int at, int count) {
        MemorySegment.copy(segment, INT, offset, target, at, count);
    }

    @Override
    public final void getLongs(long offset, long[] target, int at, int count) {
        MemorySegment.copy(segment, LONG, offset, target, at, count);
    }

    @Override
    public final void setBytes(long offset, byte[] source, int at, int count) {
        MemorySegment.copy(source, at, segment, JAVA_BYTE, offset, count);
    }

    @Override
    public final void setInts(long offset, int[] source, int at, int count) {
        MemorySegment.copy(source, at, segment, INT, offset, count);
    }

    @Override
    public final void setLongs(long offset, long[] source, int at, int count) {
        MemorySegment.copy(source, at, segment, LONG, offset, count);
    }
}

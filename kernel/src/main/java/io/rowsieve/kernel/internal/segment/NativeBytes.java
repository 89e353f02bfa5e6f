package io.rowsieve.kernel.internal.segment;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.rowsieve.internal.memory.Bytes;
import java.lang.foreign.MemorySegment;

/**
 * Storage in a native or mapped segment. It repeats the accessors and loops of its superclasses on purpose, so that
 * their call sites only ever see native memory.
 *
 * <p>HotSpot turns a fault in a truncated mapped file into an error only in compiled code that has a scalar access to
 * raw memory; with vector accesses alone, the JVM crashes. So every vector loop over such a segment has an unused
 * scalar load, which marks the code and is then dropped.
 */
final class NativeBytes extends SegmentBytes {
    private static final Object ADDRESS_SPACE = new Object();

    NativeBytes(MemorySegment segment) {
        super(segment, ADDRESS_SPACE);
    }

    @Override
    Bytes viewOf(MemorySegment part) {
        return new NativeBytes(part);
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
    public void setLong(long offset, long value) {
        segment.set(LONG, offset, value);
    }

    @Override
    public void gatherInts(int first, int[] rows, long[] target, int count) {
        MemorySegment memory = segment;
        for (int i = 0; i < count; i++) {
            target[i] = memory.get(INT, (long) (first + rows[i]) * Integer.BYTES);
        }
    }

    @Override
    public void gatherLongs(int first, int[] rows, long[] target, int count) {
        MemorySegment memory = segment;
        for (int i = 0; i < count; i++) {
            target[i] = memory.get(LONG, (long) (first + rows[i]) * Long.BYTES);
        }
    }

    @Override
    public void fetchLongs(long[] indexes, int count) {
        MemorySegment memory = segment;
        for (int i = 0; i < count; i++) {
            indexes[i] = memory.get(LONG, indexes[i] * Long.BYTES);
        }
    }

    @Override
    public void fetchBytes(int[] positions, int[] target, int count) {
        MemorySegment memory = segment;
        for (int i = 0; i < count; i++) {
            target[i] = memory.get(JAVA_BYTE, Integer.toUnsignedLong(positions[i]) >>> 3);
        }
    }

    @Override
    public void setBits(int[] positions, int count) {
        MemorySegment memory = segment;
        for (int i = 0; i < count; i++) {
            int position = positions[i];
            long offset = Integer.toUnsignedLong(position) >>> 3;
            memory.set(JAVA_BYTE, offset, (byte) (memory.get(JAVA_BYTE, offset) | 1 << (position & 7)));
        }
    }
}

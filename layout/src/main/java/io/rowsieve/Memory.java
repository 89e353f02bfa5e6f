package io.rowsieve;

import io.rowsieve.internal.Access;
import io.rowsieve.internal.Backends;
import io.rowsieve.internal.memory.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * A bounded view of bytes that someone else owns: an array, a buffer, memory from {@link OffHeap}, or a segment through
 * {@code io.rowsieve.kernel.Segments}. Numbers are little-endian and need no alignment.
 *
 * <p>An access out of bounds throws {@link IndexOutOfBoundsException}, one after the owner closed the memory
 * {@link IllegalStateException}, and a write to read-only memory {@link UnsupportedOperationException}. If the memory
 * is closed during a call, that call or the next throws, and a change may be half done. A confined segment throws
 * {@code WrongThreadException} on another thread.
 *
 * <p>An output may not overlap its input. Of an array of keys only the batch's own rows count, and a view counts as a
 * whole.
 *
 * <p>The view is immutable. Its bytes are as safe between threads as those of an array.
 */
public final class Memory {
    /** The longest array that every JVM can make. */
    static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    static {
        Access.set(new PackageAccess());
    }

    private final Bytes bytes;

    Memory(Bytes bytes) {
        this.bytes = bytes;
    }

    /**
     * {@return a view of a whole array}
     *
     * @param array the bytes, which are not copied
     */
    public static Memory wrap(byte[] array) {
        return wrap(array, 0, array.length);
    }

    /**
     * {@return a view of part of an array}
     *
     * @param array the bytes, which are not copied
     * @param offset where the view starts
     * @param length the number of bytes
     */
    public static Memory wrap(byte[] array, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, array.length);
        return new Memory(Backends.storage().wrap(array, offset, length));
    }

    /**
     * {@return a view of a buffer from its position to its limit} The buffer's byte order is ignored, and its position
     * is neither moved nor followed.
     *
     * @param buffer the bytes, heap or direct, which are not copied
     */
    public static Memory wrap(ByteBuffer buffer) {
        return new Memory(Backends.storage().wrap(buffer));
    }

    /**
     * {@return a view of raw native memory} This is the one call that trusts the caller: if the range is wrong, or is
     * freed while in use, the JVM can crash. The JVM warns unless run with {@code --enable-native-access}.
     *
     * @param address the first byte
     * @param byteSize the number of bytes
     * @throws UnsupportedOperationException unless {@link Backend#usesSegments()}
     */
    public static Memory unsafeWrapAddress(long address, long byteSize) {
        if (byteSize < 0 || (address == 0 && byteSize != 0)) {
            throw new IllegalArgumentException("cannot view " + byteSize + " bytes at address " + address);
        }
        return new Memory(Backends.storage().wrapAddress(address, byteSize));
    }

    /** {@return the number of bytes} */
    public long byteSize() {
        return bytes.size();
    }

    /** {@return whether writes are refused} */
    public boolean isReadOnly() {
        return bytes.isReadOnly();
    }

    /** {@return whether the bytes lie outside the Java heap} */
    public boolean isOffHeap() {
        return bytes.isOffHeap();
    }

    /**
     * {@return a view of part of these bytes}
     *
     * @param offset where the view starts
     * @param length the number of bytes
     */
    public Memory slice(long offset, long length) {
        Objects.checkFromIndexSize(offset, length, byteSize());
        return new Memory(bytes.slice(offset, length));
    }

    /** {@return a view of the same bytes that refuses writes} */
    public Memory asReadOnly() {
        return new Memory(bytes.asReadOnly());
    }

    /**
     * {@return a new little-endian buffer over the same bytes} It is read-only if this is. Do not use it once the owner
     * has closed the memory: before JDK 22 that goes unnoticed.
     *
     * @throws UnsupportedOperationException if there are 2 GiB or more, or they lie in an array of another type
     */
    public ByteBuffer asByteBuffer() {
        bytes.checkAccessible();
        return bytes.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    /**
     * Waits until the changes to these bytes are on the device, if they lie in a file from
     * {@link OffHeap#mapWritable} or another writable mapping. For any other memory it does nothing.
     *
     * @throws java.io.UncheckedIOException if the write fails
     */
    public void force() {
        bytes.checkAccessible();
        bytes.force();
    }

    /**
     * {@return one byte}
     *
     * @param offset where it lies
     */
    public byte getByte(long offset) {
        return bytes.getByte(offset);
    }

    /**
     * {@return two bytes as a number}
     *
     * @param offset where they start
     */
    public short getShort(long offset) {
        return bytes.getShort(offset);
    }

    /**
     * {@return four bytes as a number}
     *
     * @param offset where they start
     */
    public int getInt(long offset) {
        return bytes.getInt(offset);
    }

    /**
     * {@return eight bytes as a number}
     *
     * @param offset where they start
     */
    public long getLong(long offset) {
        return bytes.getLong(offset);
    }

    /**
     * Writes one byte.
     *
     * @param offset where it goes
     * @param value the byte
     */
    public void setByte(long offset, byte value) {
        writableBytes().setByte(offset, value);
    }

    /**
     * Writes a number as four bytes.
     *
     * @param offset where they start
     * @param value the number
     */
    public void setInt(long offset, int value) {
        writableBytes().setInt(offset, value);
    }

    /**
     * Writes a number as eight bytes.
     *
     * @param offset where they start
     * @param value the number
     */
    public void setLong(long offset, long value) {
        writableBytes().setLong(offset, value);
    }

    /**
     * Copies bytes from here into an array.
     *
     * @param offset the first byte to read
     * @param target the array
     * @param targetOffset where the copy starts in the array
     * @param length the number of bytes
     */
    public void copyTo(long offset, byte[] target, int targetOffset, int length) {
        bytes.getBytes(offset, target, targetOffset, length);
    }

    /**
     * Copies bytes from an array to here.
     *
     * @param offset the first byte to write
     * @param source the array
     * @param sourceOffset where the bytes start in the array
     * @param length the number of bytes
     */
    public void copyFrom(long offset, byte[] source, int sourceOffset, int length) {
        writableBytes().setBytes(offset, source, sourceOffset, length);
    }

    /**
     * Copies ints from an array to here, four bytes each.
     *
     * @param offset the first byte to write
     * @param source the array
     * @param sourceOffset the first element to copy
     * @param count the number of elements
     */
    public void copyFrom(long offset, int[] source, int sourceOffset, int count) {
        Objects.checkFromIndexSize(sourceOffset, count, source.length);
        writableBytes().setInts(offset, source, sourceOffset, count);
    }

    /**
     * Copies longs from an array to here, eight bytes each.
     *
     * @param offset the first byte to write
     * @param source the array
     * @param sourceOffset the first element to copy
     * @param count the number of elements
     */
    public void copyFrom(long offset, long[] source, int sourceOffset, int count) {
        Objects.checkFromIndexSize(sourceOffset, count, source.length);
        writableBytes().setLongs(offset, source, sourceOffset, count);
    }

    /**
     * {@return a copy of the bytes}
     *
     * @throws IllegalStateException if there are more than an array can hold
     */
    public byte[] toByteArray() {
        byte[] copy = newArray(byteSize());
        copyTo(0, copy, 0, copy.length);
        return copy;
    }

    @Override
    public String toString() {
        return "Memory[" + byteSize() + " bytes, " + (isOffHeap() ? "off-heap" : "heap")
                + (isReadOnly() ? ", read-only]" : "]");
    }

    Bytes bytes() {
        return bytes;
    }

    Bytes writableBytes() {
        bytes.checkWritable();
        return bytes;
    }

    /** The storage, once it is found writable and large enough for an output. */
    Bytes output(long neededBytes) {
        if (byteSize() < neededBytes) {
            throw new IllegalArgumentException(
                    "the output has " + byteSize() + " bytes, and " + neededBytes + " are needed");
        }
        return writableBytes();
    }

    void checkHoldsBits(long bitOffset, int bitCount) {
        if (bitOffset < 0 || bitOffset > byteSize() * 8 - bitCount) {
            throw new IllegalArgumentException(
                    "a bitmap of " + byteSize() + " bytes does not hold " + bitCount + " bits from bit " + bitOffset);
        }
    }

    /** Writable storage of just this size, since an allocator may give more. */
    static Bytes allocateExactly(Allocator allocator, long byteSize) {
        return allocator.allocate(byteSize).output(byteSize).slice(0, byteSize);
    }

    static byte[] newArray(long length) {
        if (length > MAX_ARRAY_LENGTH) {
            throw new IllegalStateException(length + " bytes do not fit an array");
        }
        return new byte[(int) length];
    }
}

package io.rowsieve.fallback;

import io.rowsieve.internal.memory.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.MappedByteBuffer;
import java.util.Objects;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Storage in a ByteBuffer: all memory before JDK 22, and byte arrays on every JDK. */
public final class BufferBytes extends Bytes {
    /**
     * Whether an owner has closed its buffers. The collector frees them only once unreachable, so a thread that sees
     * the flag late still reads valid memory, and the field need not be volatile.
     */
    static final class Lifetime {
        static final Lifetime ENDLESS = new Lifetime();

        boolean closed;

        void checkOpen() {
            if (closed) {
                throw new IllegalStateException("the memory is already closed");
            }
        }
    }

    private static final int MIN_BULK_LONGS = 32;

    private final ByteBuffer buffer;
    private final Lifetime lifetime;

    // A flag and not a read-only buffer: a third class of buffer would stop the JIT from inlining each access.
    private final boolean readOnly;

    // Copies a column of keys in one call. Made on first use, since most views never need it.
    private volatile @Nullable LongBuffer longs;

    private BufferBytes(ByteBuffer slice, Object origin, long originOffset, Lifetime lifetime, boolean readOnly) {
        super(origin, originOffset, slice.capacity());
        this.buffer = slice.order(ByteOrder.LITTLE_ENDIAN);
        this.lifetime = lifetime;
        this.readOnly = readOnly || slice.isReadOnly();
    }

    /** Views a buffer from its position to its limit. */
    public static Bytes of(ByteBuffer buffer) {
        return of(buffer, Lifetime.ENDLESS);
    }

    public static Bytes of(byte[] array, int offset, int length) {
        ByteBuffer whole = ByteBuffer.wrap(array);
        return new BufferBytes(
                length == array.length ? whole : whole.slice(offset, length), array, offset, Lifetime.ENDLESS, false);
    }

    @SuppressWarnings("ByteBufferBackingArray") // Only the array's identity is used.
    static Bytes of(ByteBuffer buffer, Lifetime lifetime) {
        return buffer.hasArray()
                ? new BufferBytes(
                        buffer.slice(),
                        buffer.array(),
                        (long) buffer.arrayOffset() + buffer.position(),
                        lifetime,
                        false)
                : new BufferBytes(buffer.slice(), buffer, buffer.position(), lifetime, false);
    }

    @Override
    public void checkAccessible() {
        lifetime.checkOpen();
    }

    @Override
    public boolean isReadOnly() {
        return readOnly;
    }

    @Override
    public boolean isOffHeap() {
        return buffer.isDirect();
    }

    @Override
    public Bytes slice(long offset, long length) {
        Objects.checkFromIndexSize(offset, length, size());
        return new BufferBytes(
                buffer.slice((int) offset, (int) length), origin(), originOffset() + offset, lifetime, readOnly);
    }

    @Override
    public Bytes asReadOnly() {
        return new BufferBytes(buffer.duplicate(), origin(), originOffset(), lifetime, true);
    }

    @Override
    public ByteBuffer asByteBuffer() {
        return readOnly ? buffer.asReadOnlyBuffer() : buffer.duplicate();
    }

    @Override
    public void force() {
        if (buffer instanceof MappedByteBuffer direct) {
            direct.force(); // Every direct buffer is of this class, and one with no file ignores the call.
        }
    }

    @Override
    public byte getByte(long offset) {
        return buffer.get(index(offset));
    }

    @Override
    public short getShort(long offset) {
        return buffer.getShort(index(offset));
    }

    @Override
    public int getInt(long offset) {
        return buffer.getInt(index(offset));
    }

    @Override
    public long getLong(long offset) {
        return buffer.getLong(index(offset));
    }

    @Override
    public void setByte(long offset, byte value) {
        buffer.put(index(offset), value);
    }

    @Override
    public void setInt(long offset, int value) {
        buffer.putInt(index(offset), value);
    }

    @Override
    public void setLong(long offset, long value) {
        buffer.putLong(index(offset), value);
    }

    @Override
    public void getBytes(long offset, byte[] target, int at, int count) {
        buffer.get(index(offset), target, at, count);
    }

    @Override
    public void getChars(long offset, char[] target, int at, int count) {
        int start = start(offset, count, Character.BYTES);
        for (int i = 0; i < count; i++) {
            target[at + i] = buffer.getChar(start + i * Character.BYTES);
        }
    }

    @Override
    public void getInts(long offset, int[] target, int at, int count) {
        int start = start(offset, count, Integer.BYTES);
        for (int i = 0; i < count; i++) {
            target[at + i] = buffer.getInt(start + i * Integer.BYTES);
        }
    }

    @Override
    public void getLongs(long offset, long[] target, int at, int count) {
        int start = start(offset, count, Long.BYTES);
        if (start % Long.BYTES == 0 && count >= MIN_BULK_LONGS) {
            longs().get(start / Long.BYTES, target, at, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            target[at + i] = buffer.getLong(start + i * Long.BYTES);
        }
    }

    /** A view of longs checks an index with one comparison, where the buffer takes three. */
    @Override
    public void gatherLongs(int first, int[] rows, long[] target, int count) {
        checkAccessible();
        LongBuffer view = longs();
        for (int i = 0; i < count; i++) {
            target[i] = view.get(first + rows[i]);
        }
    }

    @Override
    public void fetchLongs(long[] indexes, int count) {
        checkAccessible();
        LongBuffer view = longs();
        for (int i = 0; i < count; i++) {
            indexes[i] = view.get((int) indexes[i]);
        }
    }

    @Override
    public void setBytes(long offset, byte[] source, int at, int count) {
        buffer.put(index(offset), source, at, count);
    }

    @Override
    public void setInts(long offset, int[] source, int at, int count) {
        int start = start(offset, count, Integer.BYTES);
        for (int i = 0; i < count; i++) {
            buffer.putInt(start + i * Integer.BYTES, source[at + i]);
        }
    }

    @Override
    public void setLongs(long offset, long[] source, int at, int count) {
        int start = start(offset, count, Long.BYTES);
        for (int i = 0; i < count; i++) {
            buffer.putLong(start + i * Long.BYTES, source[at + i]);
        }
    }

    @Override
    public int crc32() {
        if (buffer.isDirect()) {
            return super.crc32(); // It may be a mapped file.
        }
        CRC32 crc = new CRC32();
        crc.update(buffer.duplicate());
        return (int) crc.getValue();
    }

    private LongBuffer longs() {
        LongBuffer view = longs;
        if (view == null) {
            view = buffer.asLongBuffer();
            longs = view;
        }
        return view;
    }

    private int index(long offset) {
        checkAccessible();
        if (offset != (int) offset) {
            throw new IndexOutOfBoundsException(offset);
        }
        return (int) offset;
    }

    private int start(long offset, int count, int width) {
        checkAccessible();
        return (int) Objects.checkFromIndexSize(offset, (long) count * width, size());
    }
}

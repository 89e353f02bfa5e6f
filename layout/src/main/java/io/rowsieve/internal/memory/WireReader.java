package io.rowsieve.internal.memory;

import io.rowsieve.MalformedDataException;

/** Reads the numbers that protobuf and Thrift share. A subclass supplies the bytes, and words the errors. */
public abstract class WireReader {
    protected WireReader() {}

    /** The next byte, from 0 to 255. Throws a {@link MalformedDataException} if there is none. */
    public abstract int readUnsignedByte();

    protected abstract MalformedDataException overlongVarint();

    /** Negative if it passes 2^63. */
    public final long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readUnsignedByte();
            value |= (next & 0x7fL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw overlongVarint();
    }

    public final long readLittleEndian(int byteCount) {
        long value = 0;
        for (int i = 0; i < byteCount; i++) {
            value |= (long) readUnsignedByte() << (i * Byte.SIZE);
        }
        return value;
    }
}

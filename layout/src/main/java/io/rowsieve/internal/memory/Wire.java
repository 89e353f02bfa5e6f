package io.rowsieve.internal.memory;

import java.io.ByteArrayOutputStream;

/** Protobuf's tags, and the encodings that it shares with Thrift. {@link WireReader} reads them. */
public final class Wire {
    public static final int VARINT = 0;
    public static final int FIXED_64 = 1;
    public static final int DELIMITED = 2;
    public static final int FIXED_32 = 5;

    /** A tag is a field's number shifted by this, and one of the types above. */
    public static final int TYPE_BITS = 3;

    private Wire() {}

    public static int typeOf(long tag) {
        return (int) tag & ((1 << TYPE_BITS) - 1);
    }

    public static long unzigzag(long value) {
        return value >>> 1 ^ -(value & 1);
    }

    public static void writeVarint(ByteArrayOutputStream out, long value) {
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            out.write((int) rest | 0x80);
        }
        out.write((int) rest);
    }
}

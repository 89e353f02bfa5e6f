package io.rowsieve.internal.memory;

import java.io.ByteArrayOutputStream;

/** The variable-length integers that protobuf and Thrift share. */
public final class Varints {
    private Varints() {}

    public static void write(ByteArrayOutputStream out, long value) {
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            out.write((int) rest | 0x80);
        }
        out.write((int) rest);
    }
}

package io.rowsieve.internal.roaring;

import io.rowsieve.DeletionVector.Encoding;

/** What Iceberg, Delta Lake and Paimon put around a bitmap: a length, magic bytes, the bitmap and a checksum. */
public final class Frame {
    /** The length before the payload, and the checksum after it. */
    public static final int OVERHEAD = 2 * Integer.BYTES;

    private Frame() {}

    /** The first four bytes of the payload, as they stand in the file: big-endian. */
    public static int magicOf(Encoding encoding) {
        return switch (encoding) {
            case ROARING_32 -> 0x5E43F2D0;
            case ROARING_64 -> 0xD1D33964;
            case DELTA_NATIVE -> 0xD0D33964;
        };
    }
}

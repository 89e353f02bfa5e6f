package io.rowsieve.internal.bloom;

import io.rowsieve.BloomFormat;
import io.rowsieve.internal.memory.Wire;
import java.io.ByteArrayOutputStream;

/**
 * Parquet's {@code BloomFilterHeader} in Thrift's compact protocol: the byte count, then three unions that each have
 * one defined member. An unknown field or member is refused, since it might change what the bits mean.
 */
final class ParquetHeader {
    private static final int I32 = 5;
    private static final int STRUCT = 12;
    private static final int STOP = 0;
    private static final int NEXT_FIELD = 1 << 4;
    private static final String[] FIELDS = {"byte count", "algorithm", "hash", "compression"};

    private ParquetHeader() {}

    static byte[] encode(FilterShape shape) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(NEXT_FIELD | I32);
        Wire.writeVarint(out, shape.byteSize() << 1); // zigzag
        for (int union = 1; union < FIELDS.length; union++) {
            out.writeBytes(new byte[] {NEXT_FIELD | STRUCT, NEXT_FIELD | STRUCT, STOP, STOP});
        }
        out.write(STOP);
        return out.toByteArray();
    }

    static FilterShape read(FilterInput in) {
        long byteCount = 0;
        int seen = 0;
        long field = 0;
        for (int tag = in.readUnsignedByte(); tag != STOP; tag = in.readUnsignedByte()) {
            long offset = in.position() - 1;
            field = fieldId(in, tag, field);
            if (field < 1 || field > FIELDS.length || (tag & 15) != (field == 1 ? I32 : STRUCT)) {
                throw in.malformed(offset, "unknown header field " + field + " of type " + (tag & 15));
            }
            seen |= 1 << field;
            if (field == 1) {
                byteCount = Wire.unzigzag(in.readVarint());
            } else if (!readFirstMember(in)) {
                throw in.malformed(offset, "unknown " + FIELDS[(int) field - 1]);
            }
        }
        for (int required = 1; required <= FIELDS.length; required++) {
            if ((seen >>> required & 1) == 0) {
                throw in.malformed(0, "the header has no " + FIELDS[required - 1]);
            }
        }
        if (byteCount < 1 || byteCount > Integer.MAX_VALUE || byteCount % SplitBlock.BYTES != 0) {
            throw in.malformed(0, "the byte count " + byteCount + " is not a positive 32-bit multiple of 32");
        }
        return in.shape(BloomFormat.PARQUET, byteCount * Byte.SIZE, SplitBlock.HASH_COUNT, 0);
    }

    /** Whether a union holds its member 1, an empty struct. */
    private static boolean readFirstMember(FilterInput in) {
        int tag = in.readUnsignedByte();
        return (tag & 15) == STRUCT
                && fieldId(in, tag, 0) == 1
                && in.readUnsignedByte() == STOP
                && in.readUnsignedByte() == STOP;
    }

    private static long fieldId(FilterInput in, int tag, long previous) {
        return tag < NEXT_FIELD ? Wire.unzigzag(in.readVarint()) : previous + (tag >>> 4);
    }
}

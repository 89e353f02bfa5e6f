package io.rowsieve.orc;

import io.rowsieve.MalformedDataException;
import io.rowsieve.internal.memory.Wire;
import io.rowsieve.internal.memory.WireReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * A cursor over the fields of one protobuf message, in place. ORC's generated classes are not used: they copy every
 * filter, and two incompatible builds of them share one name.
 */
final class Proto extends WireReader {
    static final String FORMAT = "ORC";

    final byte[] bytes;
    final int start;
    final int end;

    /** Of the section in the file, for errors. Positions within compressed bytes would mean nothing. */
    private final long fileOffset;

    private int position;
    private int tag;
    private long value;

    Proto(byte[] bytes, int start, int end, long fileOffset) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.fileOffset = fileOffset;
        position = start;
    }

    /** Moves to the next field, whether or not this one was read. */
    boolean next() {
        if (position == end) {
            return false;
        }
        tag = (int) readVarint();
        if (field() == 0) {
            throw garbled();
        }
        switch (Wire.typeOf(tag)) {
            case Wire.VARINT -> value = readVarint();
            case Wire.FIXED_64 -> value = readLittleEndian(Long.BYTES);
            case Wire.FIXED_32 -> value = readLittleEndian(Integer.BYTES);
            case Wire.DELIMITED -> {
                value = readVarint();
                if (value < 0 || value > end - position) {
                    throw malformed("field " + field() + " runs past the end of its message");
                }
                position += (int) value;
            }
            default -> throw wrongType();
        }
        return true;
    }

    @Override
    public int readUnsignedByte() {
        if (position == end) {
            throw garbled();
        }
        return bytes[position++] & 0xff;
    }

    @Override
    protected MalformedDataException overlongVarint() {
        return garbled();
    }

    int field() {
        return tag >>> Wire.TYPE_BITS;
    }

    /** The raw varint: negative if it passes 2^63. */
    long varint() {
        return valueOf(Wire.VARINT);
    }

    /** An unsigned number of at most {@code limit}. */
    long upTo(long limit, String name) {
        long number = varint();
        if (number < 0 || number > limit) {
            throw malformed(name + " of " + Long.toUnsignedString(number) + " is over the limit of " + limit);
        }
        return number;
    }

    long zigzag() {
        return Wire.unzigzag(varint());
    }

    double float64() {
        return Double.longBitsToDouble(valueOf(Wire.FIXED_64));
    }

    /** Of this length-delimited field. */
    int length() {
        return (int) valueOf(Wire.DELIMITED);
    }

    /** The index in {@link #bytes} of the end of this field. */
    int position() {
        return position;
    }

    Proto message() {
        return part(position() - length(), position());
    }

    Proto part(int from, int to) {
        return new Proto(bytes, from, to, fileOffset);
    }

    /** Whether this field, a word or a run of bytes, has any bit set. It stops at the first. */
    boolean hasSetBit() {
        if (Wire.typeOf(tag) != Wire.DELIMITED) {
            return value != 0;
        }
        for (int at = position - length(); at < position; at++) {
            if (bytes[at] != 0) {
                return true;
            }
        }
        return false;
    }

    /** The same message in an array of its own, for when a buffer is about to be reused. */
    Proto copy() {
        return new Proto(Arrays.copyOfRange(bytes, start, end), 0, end - start, fileOffset);
    }

    byte[] copyBytes() {
        return Arrays.copyOfRange(bytes, position() - length(), position());
    }

    String text(int maxBytes, String name) {
        if (length() > maxBytes) {
            throw malformed(name + " of " + length() + " bytes is over the limit of " + maxBytes);
        }
        return new String(bytes, position() - length(), length(), StandardCharsets.UTF_8);
    }

    /** Reads this field of a repeated number, packed or not. */
    void forEachVarint(LongConsumer action) {
        if (Wire.typeOf(tag) == Wire.VARINT) {
            action.accept(value);
            return;
        }
        for (Proto packed = message(); packed.position < packed.end; ) {
            action.accept(packed.readVarint());
        }
    }

    MalformedDataException malformed(String problem) {
        return new MalformedDataException(FORMAT, fileOffset, problem);
    }

    private long valueOf(int wireType) {
        if (Wire.typeOf(tag) != wireType) {
            throw wrongType();
        }
        return value;
    }

    private MalformedDataException wrongType() {
        return malformed("field " + field() + " has the wrong protobuf type");
    }

    private MalformedDataException garbled() {
        return malformed("a protobuf message is cut short or garbled");
    }
}

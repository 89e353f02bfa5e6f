package io.rowsieve.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.MalformedDataException;
import io.rowsieve.internal.memory.Wire;
import io.rowsieve.internal.memory.WireReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Steps through Thrift's compact protocol without building objects.
 *
 * <p>Thrift's generated readers make an object tree of the whole footer, many times its size, and size their lists by
 * counts taken from the input. Here nothing is allocated for what is skipped, and nesting is bounded.
 *
 * <p>A struct is read as {@code for (int field = in.firstField(); field != STOP; field = in.nextField(field))}. A field
 * is {@code id * ID + type}, so one that has a known id but another type matches no case and is skipped, as in Thrift.
 */
final class ThriftCursor extends WireReader {
    static final int STOP = 0;
    static final int TRUE = 1;
    static final int FALSE = 2;
    static final int BYTE = 3;
    static final int I32 = 5;
    static final int I64 = 6;
    static final int BINARY = 8;
    static final int LIST = 9;
    static final int STRUCT = 12;
    static final int ID = 16;

    private static final int I16 = 4;
    private static final int DOUBLE = 7;
    private static final int SET = 10;
    private static final int MAP = 11;
    private static final int UUID = 13;
    private static final int MAX_DEPTH = 64;

    /** Longer strings and bounds are never copied out. */
    private static final int MAX_VALUE_BYTES = 1 << 20;

    private final String format;
    private final byte[] bytes;
    private final long fileOffset;
    private int position;

    /** Errors name {@code format}, and count offsets as if {@code bytes} began at {@code fileOffset}. */
    ThriftCursor(String format, byte[] bytes, long fileOffset) {
        this.format = format;
        this.bytes = bytes;
        this.fileOffset = fileOffset;
    }

    /** Returns another cursor over the same bytes. */
    ThriftCursor at(int start) {
        ThriftCursor cursor = new ThriftCursor(format, bytes, fileOffset);
        cursor.position = start;
        return cursor;
    }

    int position() {
        return position;
    }

    int firstField() {
        return nextField(STOP);
    }

    int nextField(int previous) {
        int header = readUnsignedByte();
        int type = header % ID;
        if (type == STOP) {
            return STOP;
        }
        int delta = header / ID;
        int id = delta == 0 ? readInt() : Math.floorDiv(previous, ID) + delta;
        if (id != (short) id) {
            throw malformed("field id " + id + " is out of range");
        }
        return id * ID + type;
    }

    /** Reads a union whose members carry nothing of interest. Returns the member's id, or 0 unless there is just one. */
    int readUnionId() {
        int id = 0;
        int members = 0;
        for (int field = firstField(); field != STOP; field = nextField(field)) {
            id = Math.floorMod(field, ID) == STRUCT ? field / ID : 0;
            members++;
            skip(field);
        }
        return members == 1 ? id : 0;
    }

    byte readByte() {
        advance(1);
        return bytes[position - 1];
    }

    @Override
    public int readUnsignedByte() {
        return readByte() & 0xff;
    }

    @Override
    protected MalformedDataException overlongVarint() {
        return malformed("a number is longer than ten bytes");
    }

    int readInt() {
        long value = readLong();
        if (value != (int) value) {
            throw malformed(value + " does not fit in 32 bits");
        }
        return (int) value;
    }

    long readLong() {
        return Wire.unzigzag(readVarint());
    }

    /** Returns null for a value over the size limit. */
    byte @Nullable [] readBinary() {
        int length = readSize();
        advance(length);
        return length > MAX_VALUE_BYTES ? null : Arrays.copyOfRange(bytes, position - length, position);
    }

    String readString() {
        byte[] text = readBinary();
        if (text == null) {
            throw malformed("a name is longer than the limit of " + MAX_VALUE_BYTES + " bytes");
        }
        return new String(text, UTF_8);
    }

    /** Reads a list's header and returns its size, which is at most the number of bytes left. */
    int readListSize(int elementType) {
        int header = readUnsignedByte();
        int size = listSize(header);
        if (size > 0 && header % ID != elementType) {
            throw malformed("a list holds Thrift type " + header % ID + " in place of " + elementType);
        }
        return size;
    }

    /** Writers differ in the type that they give such a list, and in whether false is 0 or 2. */
    boolean[] readBooleans() {
        int header = readUnsignedByte();
        boolean[] values = new boolean[listSize(header)];
        if (values.length > 0 && header % ID != TRUE && header % ID != FALSE) {
            throw malformed("a list holds Thrift type " + header % ID + " in place of booleans");
        }
        for (int i = 0; i < values.length; i++) {
            values[i] = readByte() == TRUE;
        }
        return values;
    }

    /** Skips the value of a field, or of a bare type other than boolean. */
    void skip(int field) {
        skipValue(Math.floorMod(field, ID), 0);
    }

    MalformedDataException malformed(String problem) {
        return new MalformedDataException(format, fileOffset + position, problem);
    }

    private void skipValue(int type, int depth) {
        if (depth > MAX_DEPTH) {
            throw malformed("values are nested deeper than the limit of " + MAX_DEPTH);
        }
        switch (type) {
            case TRUE, FALSE -> {}
            case BYTE -> advance(1);
            case I16, I32, I64 -> readVarint();
            case DOUBLE -> advance(Double.BYTES);
            case UUID -> advance(2 * Long.BYTES);
            case BINARY -> advance(readSize());
            case LIST, SET -> {
                int header = readUnsignedByte();
                for (int left = listSize(header); left > 0; left--) {
                    skipElement(header % ID, depth + 1);
                }
            }
            case MAP -> {
                int size = readSize();
                int types = size == 0 ? 0 : readUnsignedByte();
                for (int left = size; left > 0; left--) {
                    skipElement(types / ID, depth + 1);
                    skipElement(types % ID, depth + 1);
                }
            }
            case STRUCT -> {
                for (int field = firstField(); field != STOP; field = nextField(field)) {
                    skipValue(Math.floorMod(field, ID), depth + 1);
                }
            }
            default -> throw malformed("unknown Thrift type " + type);
        }
    }

    /** A boolean lives in its field's header, but takes a byte of its own in a collection. */
    private void skipElement(int type, int depth) {
        skipValue(type == TRUE || type == FALSE ? BYTE : type, depth);
    }

    private int listSize(int header) {
        return header / ID == 15 ? readSize() : header / ID;
    }

    /** Every element takes at least a byte, so no true size exceeds the bytes that are left. */
    private int readSize() {
        long size = readVarint();
        if (size < 0 || size > bytes.length - position) {
            throw malformed("a size of " + Long.toUnsignedString(size) + " exceeds the " + (bytes.length - position)
                    + " bytes that are left");
        }
        return (int) size;
    }

    private void advance(int count) {
        if (count > bytes.length - position) {
            throw malformed("the bytes end in the middle of a value");
        }
        position += count;
    }
}

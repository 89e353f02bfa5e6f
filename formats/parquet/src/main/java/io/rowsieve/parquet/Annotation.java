package io.rowsieve.parquet;

import static io.rowsieve.parquet.ThriftCursor.BYTE;
import static io.rowsieve.parquet.ThriftCursor.FALSE;
import static io.rowsieve.parquet.ThriftCursor.I32;
import static io.rowsieve.parquet.ThriftCursor.ID;
import static io.rowsieve.parquet.ThriftCursor.STOP;
import static io.rowsieve.parquet.ThriftCursor.STRUCT;
import static io.rowsieve.parquet.ThriftCursor.TRUE;

/**
 * What a field's stored values stand for, from its logical type or from the older converted type.
 *
 * @param size an integer's bits, or the digits after the point of a decimal, a time or a timestamp
 * @param precision a decimal's digits in all
 * @param name for display
 */
record Annotation(Kind kind, int size, int precision, String name) {
    enum Kind {
        NONE,
        SIGNED,
        UNSIGNED,
        DECIMAL,
        DATE,
        TIME,
        INSTANT,
        WALL_CLOCK,
        TEXT,
        UUID,
        COLLECTION,
        /** No order is defined for it, or none that a predicate's literals could be placed in. */
        OPAQUE
    }

    static final Annotation NONE = plain(Kind.NONE, "");

    private static final Annotation UNKNOWN = plain(Kind.OPAQUE, "unknown annotation");

    static Annotation ofConvertedType(int number, int precision, int scale) {
        return switch (number) {
            case 0 -> plain(Kind.TEXT, "STRING");
            case 1, 2 -> plain(Kind.COLLECTION, "MAP");
            case 3 -> plain(Kind.COLLECTION, "LIST");
            case 4 -> plain(Kind.TEXT, "ENUM");
            case 5 -> decimal(precision, scale);
            case 6 -> plain(Kind.DATE, "DATE");
            case 7, 8 -> temporal(Kind.TIME, number - 6);
            case 9, 10 -> temporal(Kind.INSTANT, number - 8);
            case 11, 12, 13, 14 -> integer(Byte.SIZE << (number - 11), false);
            case 15, 16, 17, 18 -> integer(Byte.SIZE << (number - 15), true);
            case 19 -> plain(Kind.TEXT, "JSON");
            case 20 -> plain(Kind.TEXT, "BSON");
            case 21 -> plain(Kind.OPAQUE, "INTERVAL");
            default -> UNKNOWN;
        };
    }

    /** Reads the {@code LogicalType} union. */
    static Annotation read(ThriftCursor in) {
        Annotation annotation = UNKNOWN;
        int members = 0;
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            members++;
            annotation = switch (field) {
                case 5 * ID + STRUCT -> readDecimal(in);
                case 7 * ID + STRUCT -> readTemporal(in, Kind.TIME, Kind.TIME);
                case 8 * ID + STRUCT -> readTemporal(in, Kind.INSTANT, Kind.WALL_CLOCK);
                case 10 * ID + STRUCT -> readInteger(in);
                default -> {
                    in.skip(field);
                    yield withoutParameters(field / ID);
                }
            };
        }
        return members == 1 ? annotation : UNKNOWN;
    }

    private static Annotation withoutParameters(int member) {
        return switch (member) {
            // These have the same numbers as their converted types.
            case 2, 3, 4, 6 -> ofConvertedType(member, 0, 0);
            case 1 -> plain(Kind.TEXT, "STRING");
            case 11 -> plain(Kind.OPAQUE, "NULL");
            case 12 -> plain(Kind.TEXT, "JSON");
            case 13 -> plain(Kind.TEXT, "BSON");
            case 14 -> plain(Kind.UUID, "UUID");
            case 15 -> plain(Kind.OPAQUE, "FLOAT16");
            case 16 -> plain(Kind.OPAQUE, "VARIANT");
            case 17 -> plain(Kind.OPAQUE, "GEOMETRY");
            case 18 -> plain(Kind.OPAQUE, "GEOGRAPHY");
            default -> UNKNOWN;
        };
    }

    private static Annotation readDecimal(ThriftCursor in) {
        int scale = -1;
        int precision = -1;
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            switch (field) {
                case 1 * ID + I32 -> scale = in.readInt();
                case 2 * ID + I32 -> precision = in.readInt();
                default -> in.skip(field);
            }
        }
        return decimal(precision, scale);
    }

    private static Annotation readTemporal(ThriftCursor in, Kind inUtc, Kind local) {
        Kind kind = Kind.OPAQUE;
        int unit = 0;
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            switch (field) {
                case 1 * ID + TRUE -> kind = inUtc;
                case 1 * ID + FALSE -> kind = local;
                case 2 * ID + STRUCT -> unit = in.readUnionId();
                default -> in.skip(field);
            }
        }
        return kind == Kind.OPAQUE || unit < 1 || unit > 3 ? UNKNOWN : temporal(kind, unit);
    }

    private static Annotation readInteger(ThriftCursor in) {
        int bits = 0;
        int signedness = STOP;
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            switch (field) {
                case 1 * ID + BYTE -> bits = in.readByte();
                case 2 * ID + TRUE, 2 * ID + FALSE -> signedness = field % ID;
                default -> in.skip(field);
            }
        }
        boolean known = signedness != STOP && bits >= Byte.SIZE && Integer.bitCount(bits) == 1;
        return known ? integer(bits, signedness == TRUE) : UNKNOWN;
    }

    private static Annotation plain(Kind kind, String name) {
        return new Annotation(kind, 0, 0, name);
    }

    private static Annotation integer(int bits, boolean signed) {
        return new Annotation(signed ? Kind.SIGNED : Kind.UNSIGNED, bits, 0, (signed ? "INT" : "UINT") + bits);
    }

    private static Annotation decimal(int precision, int scale) {
        boolean valid = precision > 0 && scale >= 0 && scale <= precision;
        return new Annotation(
                valid ? Kind.DECIMAL : Kind.OPAQUE, scale, precision, "DECIMAL(" + precision + "," + scale + ")");
    }

    /** Unit 1 is milliseconds, 2 microseconds and 3 nanoseconds. */
    private static Annotation temporal(Kind kind, int unit) {
        int digits = 3 * unit;
        String name = (kind == Kind.TIME ? "TIME(" : "TIMESTAMP(") + digits + (kind == Kind.INSTANT ? ") UTC" : ")");
        return new Annotation(kind, digits, 0, name);
    }
}

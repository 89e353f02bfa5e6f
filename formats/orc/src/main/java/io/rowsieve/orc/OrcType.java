package io.rowsieve.orc;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** One node of the type tree. Lengths that the file leaves out are 0. */
record OrcType(Kind kind, long maxLength, long precision, long scale) {
    /** In the order of their numbers. */
    enum Kind {
        BOOLEAN,
        TINYINT,
        SMALLINT,
        INT,
        BIGINT,
        FLOAT,
        DOUBLE,
        STRING,
        BINARY,
        TIMESTAMP,
        ARRAY,
        MAP,
        STRUCT,
        UNIONTYPE,
        DECIMAL,
        DATE,
        VARCHAR,
        CHAR,
        TIMESTAMP_WITH_LOCAL_TIME_ZONE,
        GEOMETRY,
        GEOGRAPHY,
        UNKNOWN;

        private static final Kind[] ALL = values();

        static Kind of(long number) {
            return number >= 0 && number < ALL.length ? ALL[(int) number] : UNKNOWN;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    boolean isTimestamp() {
        return kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
    }

    boolean isText() {
        return kind == Kind.STRING || kind == Kind.VARCHAR || kind == Kind.CHAR;
    }

    /** Whether it is a decimal that writers hold in a long. */
    boolean isShortDecimal() {
        return kind == Kind.DECIMAL && precision >= 1 && precision <= 18;
    }

    /** Whether an integer or a day fits. */
    boolean holds(long value) {
        return switch (kind) {
            case TINYINT -> value == (byte) value;
            case SMALLINT -> value == (short) value;
            case INT, DATE -> value == (int) value;
            default -> true;
        };
    }

    /** Whether a decimal has room for the digits before the point. Hive 0.11 declared no precision. */
    boolean holds(BigDecimal value) {
        return precision == 0 || value.signum() == 0 || value.precision() - value.scale() <= precision - scale;
    }

    /** Whether UTF-8 text is within the length of a char or varchar. */
    boolean holds(byte[] text) {
        if (kind == Kind.STRING || maxLength == 0 || text.length <= maxLength) {
            return true;
        }
        String decoded = new String(text, StandardCharsets.UTF_8);
        return decoded.codePointCount(0, decoded.length()) <= maxLength;
    }

    @Override
    public String toString() {
        String name = kind.toString();
        return switch (kind) {
            case CHAR, VARCHAR -> name + "(" + maxLength + ")";
            case DECIMAL -> precision == 0 ? name : name + "(" + precision + "," + scale + ")";
            default -> name;
        };
    }
}

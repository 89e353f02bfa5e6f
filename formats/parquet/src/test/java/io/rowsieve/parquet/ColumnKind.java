package io.rowsieve.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.predicate.Literal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;

/**
 * A Parquet type, with a different value for each number from {@code -REACH} to {@code REACH}. The values cross zero,
 * or the sign bit for unsigned types and bytes, which is where a wrong order shows.
 */
record ColumnKind(String physical, String annotation, IntFunction<Cell> values) {
    static final int REACH = 120;

    /** A value as parquet-java takes it, and as a query names it. */
    record Cell(Object stored, Literal literal) {}

    static final List<ColumnKind> ALL = List.of(
            new ColumnKind("int32", "INTEGER(8,true)", n -> new Cell(n, Literal.of(n))),
            new ColumnKind(
                    "int32", "INTEGER(16,false)", n -> new Cell(32_768 + 200 * n, Literal.of(32_768 + 200L * n))),
            new ColumnKind("int32", "", n -> new Cell(n << 24, Literal.of((long) n << 24))),
            new ColumnKind(
                    "int32", "INTEGER(32,false)", n -> new Cell(Integer.MIN_VALUE + n, Literal.of((1L << 31) + n))),
            new ColumnKind("int64", "", n -> new Cell((long) n << 56, Literal.of((long) n << 56))),
            new ColumnKind("int64", "INTEGER(64,false)", n -> unsigned(Long.MIN_VALUE + n)),
            new ColumnKind("int64", "TIME(MICROS,true)", n -> new Cell(1_000L + n, Literal.of(1_000L + n))),
            new ColumnKind("float", "", n -> new Cell((float) real(n), Literal.of((double) (float) real(n)))),
            new ColumnKind("double", "", n -> new Cell(real(n), Literal.of(real(n)))),
            new ColumnKind("int32", "DECIMAL(9,2)", n -> new Cell(n * 50, Literal.of(BigDecimal.valueOf(n * 5L, 1)))),
            new ColumnKind(
                    "int64", "DECIMAL(18,4)", n -> new Cell(n * 1_001L, Literal.of(BigDecimal.valueOf(n * 1_001L, 4)))),
            new ColumnKind("fixed_len_byte_array(3)", "DECIMAL(6,1)", n -> decimal(n, 1, 3)),
            new ColumnKind("fixed_len_byte_array(9)", "DECIMAL(19,2)", n -> decimal(n, 2, 9)),
            new ColumnKind("fixed_len_byte_array(16)", "DECIMAL(38,10)", n -> decimal(n, 10, 16)),
            new ColumnKind("int32", "DATE", n -> new Cell(n * 3_000, Literal.of(LocalDate.ofEpochDay(n * 3_000L)))),
            new ColumnKind("int64", "TIMESTAMP(MILLIS,true)", n -> instant(n, ChronoUnit.MILLIS)),
            new ColumnKind("int64", "TIMESTAMP(MICROS,false)", n -> wallClock(n, ChronoUnit.MICROS)),
            new ColumnKind("int64", "TIMESTAMP(NANOS,true)", n -> instant(n, ChronoUnit.NANOS)),
            new ColumnKind("binary", "STRING", n -> text(n)),
            new ColumnKind("binary", "ENUM", n -> text(n)),
            new ColumnKind("binary", "", n -> bytes(Arrays.copyOf(ordered(n), 2 + (n & 3)))),
            new ColumnKind("fixed_len_byte_array(4)", "", n -> bytes(ordered(n))),
            new ColumnKind("fixed_len_byte_array(16)", "UUID", n -> uuid(Arrays.copyOf(ordered(n), 16))),
            // The filters of these two are not asked.
            new ColumnKind("binary", "DECIMAL(20,3)", n -> decimal(n, 3, 3 + (n & 3))),
            new ColumnKind("boolean", "", n -> new Cell(n > 0, Literal.of(n > 0))));

    static final List<ColumnKind> FILTERED = ALL.subList(0, ALL.size() - 2);

    String declare(String repetition, String name) {
        return repetition + " " + physical + " " + name + (annotation.isEmpty() ? "" : " (" + annotation + ")") + ";";
    }

    /** SQL's order: the zeros are equal, NaN is above every number, and text is ordered by its UTF-8. */
    static int compare(Cell left, Cell right) {
        Object a = left.literal().value();
        Object b = right.literal().value();
        if (a instanceof Double x && b instanceof Double y) {
            return Double.compare(x + 0.0, y + 0.0);
        } else if (a instanceof String x && b instanceof String y) {
            return Arrays.compareUnsigned(x.getBytes(UTF_8), y.getBytes(UTF_8));
        } else if (a instanceof byte[] x && b instanceof byte[] y) {
            return Arrays.compareUnsigned(x, y);
        }
        @SuppressWarnings("unchecked")
        Comparable<Object> comparable = (Comparable<Object>) a;
        return comparable.compareTo(b);
    }

    @Override
    public String toString() {
        return declare("", "x");
    }

    private static double real(int n) {
        return switch (n) {
            case -1 -> -0.0;
            case 3, -7, 41 -> Double.NaN;
            case REACH, -REACH -> n * Double.POSITIVE_INFINITY;
            default -> n * 0.1;
        };
    }

    private static Cell unsigned(long bits) {
        return new Cell(bits, Literal.of(new BigDecimal(Long.toUnsignedString(bits))));
    }

    private static Cell decimal(int n, int scale, int width) {
        long unscaled = n * 77L;
        byte[] wide = ByteBuffer.allocate(16)
                .putLong(unscaled >> 63)
                .putLong(unscaled)
                .array();
        return new Cell(
                Arrays.copyOfRange(wide, 16 - width, 16),
                Literal.of(new BigDecimal(BigInteger.valueOf(unscaled), scale)));
    }

    private static Cell instant(int n, ChronoUnit unit) {
        return new Cell(n * 12_345L, Literal.of(Instant.EPOCH.plus(n * 12_345L, unit)));
    }

    private static Cell wallClock(int n, ChronoUnit unit) {
        Instant instant = Instant.EPOCH.plus(n * 12_345L, unit);
        return new Cell(n * 12_345L, Literal.of(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)));
    }

    /** Runs from ASCII through U+FFxx, which UTF-16 sorts last, to beyond it. Long enough for bounds to be cut. */
    private static Cell text(int n) {
        int codePoint = n < -60 ? 'z' + 61 + n : n < 0 ? 0x100 + n : n < 20 ? 0xFF00 + n : 0x1F600 + n;
        String text = "k" + Character.toString(codePoint).repeat(1 + (n & 3));
        return new Cell(text, Literal.of(text));
    }

    private static byte[] ordered(int n) {
        return new byte[] {(byte) (128 + n), -1, -1, (byte) n};
    }

    private static Cell uuid(byte[] value) {
        ByteBuffer halves = ByteBuffer.wrap(value);
        return new Cell(value, Literal.of(new UUID(halves.getLong(), halves.getLong()).toString()));
    }

    private static Cell bytes(byte[] value) {
        return new Cell(value, Literal.copyOf(value));
    }
}

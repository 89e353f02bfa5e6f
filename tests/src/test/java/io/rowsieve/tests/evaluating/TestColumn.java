package io.rowsieve.tests.evaluating;

import static io.rowsieve.tests.support.Columns.pick;

import io.rowsieve.Keys;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.table.ColumnType;
import io.rowsieve.tests.support.Columns;
import io.rowsieve.tests.support.Decimals;
import io.rowsieve.tests.support.KeyKind;
import io.rowsieve.tests.support.MemoryKind;
import io.rowsieve.tests.support.MemoryScope;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A column of a random type. Its stored values come in any layout, and each has a literal that means the same. */
final class TestColumn {
    static final int KINDS = 19;

    final String name;
    final ColumnType type;

    /** The values that most rows and literals draw on. */
    final Object[] pool;

    private final Random random;
    private final Columns layouts;
    private final Function<Object, Literal> meaning;
    private final Function<Object[], Keys> toKeys;
    private final UnaryOperator<Object> fit;

    private TestColumn(
            String name,
            ColumnType type,
            Columns layouts,
            Random random,
            UnaryOperator<Object> fit,
            Function<Object, Literal> meaning,
            Function<Object[], Keys> toKeys) {
        this.name = name;
        this.type = type;
        this.layouts = layouts;
        this.random = random;
        this.fit = fit;
        this.meaning = meaning;
        this.toKeys = toKeys;
        Object[] values = {};
        while (values.length == 0) {
            values = Arrays.stream(layouts.values(pick(random, List.of(3, 12, 150))))
                    .filter(value -> value != null)
                    .map(fit)
                    .toArray();
        }
        pool = values;
    }

    static TestColumn of(int kind, String name, MemoryScope scope, Random random) {
        KeyKind stored = kind < KeyKind.values().length
                ? List.of(KeyKind.values()).get(kind)
                : switch (kind) {
                    case 11, 12, 13 -> KeyKind.INT;
                    default -> KeyKind.LONG;
                };
        Columns layouts = new Columns(stored, pick(random, MemoryKind.available()), scope, random);
        interface Maker {
            TestColumn make(
                    ColumnType type,
                    UnaryOperator<Object> fit,
                    Function<Object, Literal> meaning,
                    UnaryOperator<Keys> view);
        }
        Maker maker = (type, fit, meaning, view) ->
                new TestColumn(name, type, layouts, random, fit, meaning, values -> view.apply(layouts.keys(values)));
        UnaryOperator<Object> any = value -> value;
        UnaryOperator<Keys> plain = keys -> keys;
        return switch (kind) {
            case 0, 1, 2, 3, 4, 5 -> maker.make(ColumnType.INTEGER, any, value -> Literal.of(longOf(value)), plain);
            case 6 -> maker.make(ColumnType.FLOAT, any, value -> Literal.of((double) (Float) value), plain);
            case 7 -> maker.make(ColumnType.DOUBLE, any, value -> Literal.of((Double) value), plain);
            case 8, 9, 10 -> maker.make(ColumnType.BYTES, any, value -> Literal.copyOf((byte[]) value), plain);
            case 11 ->
                maker.make(ColumnType.BOOLEAN, value -> (Integer) value & 1, v -> Literal.of(v.equals(1)), plain);
            case 12 -> maker.make(ColumnType.DATE, any, v -> Literal.of(LocalDate.ofEpochDay(longOf(v))), plain);
            case 13 -> maker.make(ColumnType.INTEGER, any, v -> Literal.of(longOf(v) & 0xffffffffL), Keys::unsigned);
            case 14 ->
                maker.make(
                        ColumnType.UNSIGNED_LONG,
                        any,
                        value -> Literal.of(new BigDecimal(Long.toUnsignedString(longOf(value)))),
                        Keys::unsigned);
            case 15 -> maker.make(ColumnType.instant(TimeUnit.NANOSECONDS), any, v -> Literal.of(nanos(v)), plain);
            case 16 ->
                maker.make(
                        ColumnType.timestamp(TimeUnit.MILLISECONDS),
                        any,
                        v -> Literal.of(LocalDateTime.ofInstant(Instant.ofEpochMilli(longOf(v)), ZoneOffset.UTC)),
                        plain);
            case 17 ->
                maker.make(
                        ColumnType.decimal(18, 2),
                        value -> longOf(value) / 10,
                        value -> Literal.of(BigDecimal.valueOf(longOf(value), 2)),
                        keys -> random.nextBoolean() ? keys : keys.asDecimals(18, 2));
            default ->
                new TestColumn(
                        name,
                        ColumnType.decimal(38, 3),
                        layouts,
                        random,
                        any,
                        value -> Literal.of(new BigDecimal(widened(value), 3)),
                        TestColumn::wideDecimals);
        };
    }

    /** Stored values, with null for a null. */
    Object[] values(int size) {
        return Arrays.stream(layouts.valuesAmong(pool, size))
                .map(value -> value == null || Arrays.asList(pool).contains(value) ? value : fit.apply(value))
                .toArray();
    }

    Keys keysOf(Object[] values) {
        return toKeys.apply(values);
    }

    Literal meaningOf(Object value) {
        return value == null ? Literal.NULL : meaning.apply(value);
    }

    /** Mostly a value of the pool, or one just beside it that the column may not be able to hold. */
    Literal literal() {
        Literal literal = meaningOf(pool[random.nextInt(pool.length)]);
        Object value = literal.value();
        if (random.nextInt(3) > 0) {
            return literal;
        } else if (value instanceof BigDecimal number) {
            return Literal.of(
                    number.add(new BigDecimal(pick(random, List.of("1", "-1", "0.0005", "-0.5", "1e40", "-1e19")))));
        } else if (value instanceof Double real) {
            return Literal.of(pick(random, List.of(Math.nextUp(real), -real, 0.0, -0.0, Double.NaN, 0.1)));
        } else if (value instanceof byte[] bytes) {
            return Literal.copyOf(Arrays.copyOf(bytes, random.nextInt(bytes.length + 2)));
        } else if (value instanceof LocalDateTime time) {
            return Literal.of(time.plusNanos(random.nextInt(-1, 2)));
        }
        return literal;
    }

    private static long longOf(Object value) {
        return ((Number) value).longValue();
    }

    private static Instant nanos(Object value) {
        return Instant.ofEpochSecond(0, longOf(value));
    }

    /** Every other value needs more than 64 bits. */
    private static BigInteger widened(Object value) {
        long bits = longOf(value);
        return BigInteger.valueOf(bits).shiftLeft((bits & 1) == 0 ? 0 : (int) (bits >>> 1 & 31) + 1);
    }

    private static Keys wideDecimals(Object[] values) {
        boolean[] nulls = new boolean[values.length];
        BigInteger[] numbers = new BigInteger[values.length];
        for (int row = 0; row < values.length; row++) {
            nulls[row] = values[row] == null;
            numbers[row] = nulls[row] ? BigInteger.valueOf(row) : widened(values[row]);
        }
        return Keys.decimals(Decimals.littleEndian(16, numbers), 38, 3).withNulls(nulls);
    }
}

package io.rowsieve.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.Operator;
import io.rowsieve.tests.support.Literals;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Random rows of every type, and predicates that aim at them. Each value is made from a small rank, and a row group
 * draws from a few ranks only, so that bounds and filters both have something to rule out.
 */
final class RandomTable {
    private record Field(String name, String type, IntFunction<Object> ofRank) {}

    private static final int RANKS = 24;
    private static final double[] SPECIAL = {-0.0, 0.0, Double.NaN, 1 / 0.0, -1 / 0.0, Float.MIN_VALUE};
    private static final String[] PREFIXES = {"", "a", "é", "～", "😀", "z".repeat(1_030)};
    private static final LocalDateTime EPOCH = LocalDateTime.of(1970, 1, 1, 0, 0);

    private static final List<Field> FIELDS = List.of(
            new Field("flag", "boolean", r -> r > 0),
            new Field("i8", "tinyint", r -> BigDecimal.valueOf(r * 5L)),
            new Field("i16", "smallint", r -> BigDecimal.valueOf(r * 1_300L)),
            new Field("i32", "int", BigDecimal::valueOf),
            new Field("i64", "bigint", r -> BigDecimal.valueOf(r * (Long.MAX_VALUE / RANKS))),
            new Field("f32", "float", r -> real(r, r * 0.1f)),
            new Field("f64", "double", r -> real(r, r * 0.1)),
            new Field("text", "string", r -> text(PREFIXES[Math.floorMod(r / 4, PREFIXES.length)], r)),
            new Field("fixed", "char(6)", r -> text(PREFIXES[Math.floorMod(r, 5)], r)),
            new Field("varying", "varchar(6)", r -> text(PREFIXES[Math.floorMod(r / 4, 5)], r)),
            new Field("blob", "binary", r -> new byte[] {(byte) r, 0}),
            new Field("price", "decimal(9,2)", r -> BigDecimal.valueOf(r * 25L, 2)),
            new Field("huge", "decimal(38,6)", r -> new BigDecimal(r + "e28").add(BigDecimal.valueOf(r, 6))),
            new Field("day", "date", r -> LocalDate.of(1583, 3, 1).plusDays(r * 9_131L)),
            new Field("clock", "timestamp", r -> EPOCH.plusNanos(r * 300_000_250L + 5_000_000_000L)),
            new Field("early", "timestamp", r -> EPOCH.plusYears(r * 20L).plusNanos(r * 40_000_001L)),
            new Field("instant", "timestamp with local time zone", r -> EPOCH.plusNanos(r * 250_001L)),
            new Field("s.a", "int", BigDecimal::valueOf));

    private final Random random;

    RandomTable(Random random) {
        this.random = random;
    }

    private static double real(int rank, double ordinary) {
        return rank >= 0 && rank < SPECIAL.length ? SPECIAL[rank] : ordinary;
    }

    private static byte[] text(String prefix, int rank) {
        return (prefix + (rank == 0 ? "" : rank)).getBytes(UTF_8);
    }

    Table table() {
        Table table = new Table(FIELDS.stream()
                .map(f -> f.name().equals("s.a") ? "s:struct<a:int>" : f.name() + ":" + f.type())
                .collect(Collectors.joining(",")));
        for (int stripes = 2 + random.nextInt(2); stripes > 0; stripes--) {
            List<Object[]> rows = new ArrayList<>();
            for (int full = random.nextInt(3); full > 0; full--) {
                addGroup(rows, Table.STRIDE);
            }
            addGroup(rows, 1 + random.nextInt(20));
            table.stripe(rows);
        }
        return table;
    }

    /** A group repeats a few rows, so that a scan needs to judge only those. */
    private void addGroup(List<Object[]> rows, int size) {
        Object[][] distinct = new Object[1 + random.nextInt(5)][FIELDS.size()];
        for (int column = 0; column < FIELDS.size(); column++) {
            int centre = rank();
            int spread = List.of(1, 3, 12).get(random.nextInt(3));
            int nullsInFour = List.of(0, 0, 0, 1, 1, 4).get(random.nextInt(6));
            for (Object[] row : distinct) {
                int rank = Math.min(RANKS, centre + random.nextInt(spread));
                boolean isNull = random.nextInt(4) < nullsInFour;
                row[column] = isNull ? null : FIELDS.get(column).ofRank().apply(rank);
            }
        }
        int struct = FIELDS.size() - 1;
        for (Object[] row : distinct) {
            row[struct] = random.nextInt(8) == 0 ? null : new Object[] {row[struct]};
        }
        for (int i = 0; i < size; i++) {
            rows.add(distinct[i % distinct.length]);
        }
    }

    private int rank() {
        return random.nextInt(2 * RANKS + 1) - RANKS;
    }

    RowPredicate predicate(int depth) {
        return switch (depth == 0 ? 3 : random.nextInt(5)) {
            case 0 -> predicate(depth - 1).and(predicate(depth - 1));
            case 1 -> predicate(depth - 1).or(predicate(depth - 1));
            case 2 -> predicate(depth - 1).negate();
            default -> leaf(FIELDS.get(random.nextInt(FIELDS.size())));
        };
    }

    private RowPredicate leaf(Field field) {
        ColumnRef column = RowPredicate.column(field.name());
        if (random.nextInt(40) == 0) {
            return RowPredicate.unknown();
        }
        if (field.type().contains("char") || field.type().equals("string")) {
            if (random.nextInt(3) == 0) {
                String whole = new String((byte[]) field.ofRank().apply(rank()), UTF_8);
                int kept = Math.max(0, whole.codePointCount(0, whole.length()) - random.nextInt(3));
                return column.startsWith(whole.substring(0, whole.offsetByCodePoints(0, kept)));
            }
        } else if (field.type().endsWith("int") && random.nextInt(3) == 0) {
            return column.in(joinFilter(field));
        }
        return switch (random.nextInt(8)) {
            case 0 -> column.isNull();
            case 1 -> column.between(literal(field), literal(field));
            case 2, 3 ->
                column.in(Stream.generate(() -> literal(field))
                        .limit(random.nextInt(30))
                        .toList());
            default ->
                new RowPredicate.Comparison(column, List.of(Operator.values()).get(random.nextInt(6)), literal(field));
        };
    }

    private JoinFilter joinFilter(Field field) {
        long[] keys = new long[random.nextInt(5)];
        boolean[] isNull = new boolean[keys.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = ((BigDecimal) field.ofRank().apply(rank())).longValueExact();
            isNull[i] = random.nextInt(5) == 0;
        }
        JoinFilter.Builder builder = JoinFilter.builder(Allocator.heap());
        return (random.nextBoolean() ? builder.nullSafe() : builder)
                .add(Keys.longs(keys).withNulls(isNull))
                .build();
    }

    private Literal literal(Field field) {
        Object value = random.nextInt(60) == 0 ? null : field.ofRank().apply(rank());
        if (value instanceof BigDecimal number && random.nextInt(5) == 0) {
            return Literal.of(number.add(BigDecimal.valueOf(random.nextInt(3) - 1, 7)));
        }
        return Literals.of(value);
    }
}

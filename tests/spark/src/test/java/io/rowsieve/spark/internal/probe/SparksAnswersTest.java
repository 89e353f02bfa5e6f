package io.rowsieve.spark.internal.probe;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.table.BatchPredicate;
import io.rowsieve.predicate.table.ColumnType;
import io.rowsieve.predicate.table.TableSchema;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.internal.batch.BatchCondition;
import io.rowsieve.spark.internal.catalyst.Formulas;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.tests.support.Literals;
import io.rowsieve.tests.support.RandomPredicates;
import io.rowsieve.tests.support.RandomPredicates.Subject;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Predicate$;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random predicates give stock Spark SQL's answers: bound by a caller, and translated from Spark's own plan. */
@Tag("every-jvm")
class SparksAnswersTest {
    private static final int ROWS = 150;
    private static final int PREDICATES = 250;
    private static final double NEGATIVE_NAN = Double.longBitsToDouble(-1);

    /** A column, with the values that its rows and its literals draw on. */
    private record Kind(String name, String sqlType, ColumnType type, List<?> values) {}

    private static final List<Kind> KINDS = List.of(
            new Kind("b", "BOOLEAN", ColumnType.BOOLEAN, List.of(true, false)),
            new Kind("y", "TINYINT", ColumnType.INTEGER, List.of((byte) -128, (byte) 0, (byte) 7, (byte) 127)),
            new Kind("l", "BIGINT", ColumnType.INTEGER, List.of(Long.MIN_VALUE, -1L, 0L, 5L, 6L, Long.MAX_VALUE)),
            new Kind("f", "FLOAT", ColumnType.FLOAT, List.of(-0f, 0f, 0.1f, -3f, Float.NaN, Float.POSITIVE_INFINITY)),
            new Kind(
                    "d",
                    "DOUBLE",
                    ColumnType.DOUBLE,
                    List.of(-0.0, 0.0, 0.1, 1e300, Double.NaN, NEGATIVE_NAN, Double.NEGATIVE_INFINITY)),
            new Kind("e", "DOUBLE", ColumnType.DOUBLE, List.of(-2.5, 0.1, 0.2, 7.0)),
            new Kind(
                    "m",
                    "DECIMAL(12,2)",
                    ColumnType.decimal(12, 2),
                    Stream.of("-1.50", "0.00", "0.01", "9999999999.99")
                            .map(BigDecimal::new)
                            .toList()),
            new Kind(
                    "day",
                    "DATE",
                    ColumnType.DATE,
                    List.of(LocalDate.of(1500, 3, 1), LocalDate.EPOCH, LocalDate.of(2024, 2, 29))),
            new Kind(
                    "t",
                    "TIMESTAMP",
                    ColumnType.instant(TimeUnit.MICROSECONDS),
                    List.of(Instant.ofEpochSecond(-1, 1_000), Instant.EPOCH, Instant.ofEpochSecond(1_700_000_000))),
            new Kind(
                    "s",
                    "STRING",
                    ColumnType.BYTES,
                    List.of(
                            "",
                            "a",
                            "a ",
                            "ab",
                            "B",
                            "é",
                            "～",
                            "😀",
                            "a long common start 1",
                            "a long common start 2")),
            new Kind(
                    "v",
                    "BINARY",
                    ColumnType.BYTES,
                    List.of(new byte[0], new byte[] {0}, new byte[] {127}, new byte[] {-128, 0}, new byte[] {-1})));

    private final Random random = new Random(29);

    @Test
    void randomPredicates(@TempDir Path folder) {
        SparkSession spark = Sessions.stock();
        spark.conf().set("spark.sql.codegen.wholeStage", false);
        spark.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
        spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
        spark.conf().set("spark.sql.datetime.java8API.enabled", true);
        StructType schema = StructType.fromDDL(
                KINDS.stream().map(kind -> kind.name + " " + kind.sqlType).collect(Collectors.joining(",")));
        List<Row> written = Stream.generate(() -> RowFactory.create(KINDS.stream()
                        .map(kind -> random.nextInt(6) == 0 ? null : valueOf(kind))
                        .toArray()))
                .limit(ROWS)
                .toList();
        String path = folder.resolve("table").toString();
        spark.createDataFrame(written, schema).coalesce(1).write().parquet(path);
        Dataset<Row> table = spark.read().parquet(path);

        RandomPredicates maker = new RandomPredicates(
                KINDS.stream()
                        .map(kind -> new Subject(kind.name, () -> literalOf(valueOf(kind)), kind.name.equals("s")))
                        .toList(),
                random);
        List<RowPredicate> predicates =
                Stream.generate(maker::next).limit(PREDICATES).toList();
        Column[] conditions =
                predicates.stream().map(SparksAnswersTest::inSpark).toArray(Column[]::new);
        Arrays.setAll(conditions, at -> conditions[at].as("p" + at));

        checkTranslations(table.select(conditions), batchOf(table));
        // Spark's own sets disagree with its lists on the zeros.
        spark.conf().set("spark.sql.optimizer.inSetConversionThreshold", 1_000);
        checkBoundPredicates(predicates, table.select(conditions).collectAsList(), table.collectAsList());
    }

    private static void checkTranslations(Dataset<Row> query, ColumnarBatch batch) {
        List<Row> answers = query.collectAsList();
        ProjectExec project = (ProjectExec) query.queryExecution().sparkPlan();
        int wholly = 0;
        for (int at = 0; at < PREDICATES; at++) {
            Expression term = ((Alias) Release.toJava(project.expressions()).get(at)).child();
            BatchCondition condition =
                    new BatchCondition(Formulas.bind(term, project.child().output()));
            Selection rows = all();
            condition.narrow(batch, rows);
            condition
                    .rest()
                    .ifPresent(
                            rest -> BatchCondition.keepWhere(Predicate$.MODULE$.createInterpreted(rest), batch, rows));
            assertEquals(trueIn(answers, at), Arrays.toString(rows.toRowIds()), term::toString);
            wholly += condition.rest().isEmpty() ? 1 : 0;
        }
        assertTrue(wholly > PREDICATES / 2, "only " + wholly + " were translated whole");
    }

    private static void checkBoundPredicates(List<RowPredicate> predicates, List<Row> answers, List<Row> table) {
        TableSchema.Builder schema = TableSchema.builder();
        KINDS.forEach(kind -> schema.add(kind.name, kind.type));
        Keys[] columns = IntStream.range(0, KINDS.size())
                .mapToObj(at -> keysOf(
                        KINDS.get(at), table.stream().map(row -> row.get(at)).toList()))
                .toArray(Keys[]::new);
        for (int at = 0; at < PREDICATES; at++) {
            Selection rows = all();
            BatchPredicate.bind(predicates.get(at), schema.build()).narrow(columns, rows);
            assertEquals(trueIn(answers, at), Arrays.toString(rows.toRowIds()), predicates.get(at)::toString);
        }
    }

    private static String trueIn(List<Row> answers, int column) {
        return Arrays.toString(IntStream.range(0, ROWS)
                .filter(row -> Boolean.TRUE.equals(answers.get(row).get(column)))
                .toArray());
    }

    private static Selection all() {
        Selection rows = new Selection();
        rows.selectAll(ROWS);
        return rows;
    }

    private Object valueOf(Kind kind) {
        return kind.values.get(random.nextInt(kind.values.size()));
    }

    private static Literal literalOf(Object value) {
        if (value instanceof Float || value instanceof Double) {
            return Literal.of(((Number) value).doubleValue());
        } else if (value instanceof Byte || value instanceof Long) {
            return Literal.of(((Number) value).longValue());
        } else if (value instanceof Instant instant) {
            return Literal.of(instant);
        }
        return value instanceof String text ? Literal.of(text) : Literals.of(value);
    }

    private static Column inSpark(RowPredicate predicate) {
        if (predicate instanceof RowPredicate.And and) {
            return and.terms().stream()
                    .map(SparksAnswersTest::inSpark)
                    .reduce(Column::and)
                    .orElseThrow();
        } else if (predicate instanceof RowPredicate.Or or) {
            return or.terms().stream()
                    .map(SparksAnswersTest::inSpark)
                    .reduce(Column::or)
                    .orElseThrow();
        } else if (predicate instanceof RowPredicate.Not not) {
            return org.apache.spark.sql.functions.not(inSpark(not.term()));
        } else if (predicate instanceof RowPredicate.IsNull isNull) {
            return col(isNull.column().toString()).isNull();
        } else if (predicate instanceof RowPredicate.StartsWith starts) {
            return col(starts.column().toString()).startsWith(starts.prefix());
        } else if (predicate instanceof RowPredicate.In in) {
            String name = in.column().toString();
            return col(name)
                    .isin(in.values().stream()
                            .map(value -> inSpark(name, value))
                            .toArray());
        }
        RowPredicate.Comparison comparison = (RowPredicate.Comparison) predicate;
        Column x = col(comparison.column().toString());
        Column value = inSpark(comparison.column().toString(), comparison.value());
        // Some have the literal on the left.
        return switch (comparison.operator()) {
            case EQUAL -> x.equalTo(value);
            case NULL_SAFE_EQUAL -> value.eqNullSafe(x);
            case LESS -> x.lt(value);
            case LESS_OR_EQUAL -> value.geq(x);
            case GREATER -> value.lt(x);
            case GREATER_OR_EQUAL -> x.geq(value);
        };
    }

    private static Column inSpark(String column, Literal literal) {
        Kind kind =
                KINDS.stream().filter(it -> it.name.equals(column)).findFirst().orElseThrow();
        return lit(literal.value()).cast(kind.sqlType);
    }

    private static ColumnarBatch batchOf(Dataset<Row> table) {
        OnHeapColumnVector[] vectors = OnHeapColumnVector.allocateColumns(ROWS, table.schema());
        RowToColumnConverter converter = new RowToColumnConverter(table.schema());
        for (InternalRow row : table.queryExecution().executedPlan().executeCollect()) {
            converter.convert(row, vectors);
        }
        return new ColumnarBatch(vectors, ROWS);
    }

    private static Keys keysOf(Kind kind, List<Object> values) {
        boolean[] nulls = new boolean[ROWS];
        List<Object> filled = new ArrayList<>();
        for (Object value : values) {
            nulls[filled.size()] = value == null;
            filled.add(value == null ? kind.values.get(0) : value);
        }
        ToLongFunction<Object> stored = switch (kind.name) {
            case "b" -> value -> (Boolean) value ? 1 : 0;
            case "m" -> value -> ((BigDecimal) value).movePointRight(2).longValueExact();
            case "day" -> value -> ((LocalDate) value).toEpochDay();
            case "t" -> value -> ChronoUnit.MICROS.between(Instant.EPOCH, (Instant) value);
            default -> value -> ((Number) value).longValue();
        };
        float[] floats = new float[ROWS];
        Keys keys = switch (kind.sqlType) {
            case "STRING" -> Keys.copyOf(filled.toArray(new String[0]));
            case "BINARY" -> Keys.copyOf(filled.toArray(new byte[0][]));
            case "DOUBLE" ->
                Keys.doubles(filled.stream().mapToDouble(Double.class::cast).toArray());
            case "FLOAT" -> {
                IntStream.range(0, ROWS).forEach(row -> floats[row] = (Float) filled.get(row));
                yield Keys.floats(floats);
            }
            default -> Keys.longs(filled.stream().mapToLong(stored).toArray());
        };
        return keys.withNulls(nulls);
    }
}

package io.rowsieve.iceberg;

import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.MissingColumns;
import io.rowsieve.predicate.RowPredicate;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Scan;
import org.apache.iceberg.Schema;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.BoundPredicate;
import org.apache.iceberg.expressions.BoundReference;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.expressions.ExpressionVisitors;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.UnboundPredicate;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UUIDUtil;

/** Converts Iceberg's filters to predicates for pruning its ORC and Parquet files. Safe for any number of threads. */
public final class IcebergPredicates {
    /** The documented limit of {@link RowPredicate.In}, which has no public constant. A test keeps the two equal. */
    static final int MAX_LISTED = 1_000_000;

    private IcebergPredicates() {}

    /**
     * Returns a predicate that keeps every row that Iceberg's {@code Evaluator} accepts. It may keep more, so it must not
     * be negated: convert the negated filter instead. Columns are named by field id, and whatever has no counterpart,
     * such as a transform, is {@linkplain RowPredicate#unknown unknown}.
     *
     * <p>Prune with {@link MissingColumns#NULL} if the filter is a scan task's residual. Otherwise a file may lack a
     * column whose value is its partition's, and only {@link MissingColumns#UNKNOWN} is safe.
     *
     * @param scan says which columns the names mean: those of its snapshot, if it travels in time. A condition on a column
     *     that its projection leaves out is unknown
     * @param filter the residual of one of the scan's tasks, or the scan's own filter
     * @throws ValidationException if a value does not fit its column
     */
    public static RowPredicate convert(Scan<?, ?, ?> scan, Expression filter) {
        return new Converter(scan.schema(), scan.isCaseSensitive(), /* mayLackColumns= */ true).convert(filter);
    }

    /**
     * As {@link #convert(Scan, Expression)}, for a worker that was sent the scan's schema and has no scan.
     *
     * @param schema the scan's {@code schema()}, which the filter is bound to if it is not bound yet. The table's schema will
     *     not do for an older snapshot, in which a name may be another column's
     * @param caseSensitive whether names must match the schema's in case
     * @throws ValidationException if the filter does not fit the schema
     */
    public static RowPredicate convert(Schema schema, Expression filter, boolean caseSensitive) {
        return new Converter(schema, caseSensitive, /* mayLackColumns= */ false).convert(filter);
    }

    private static final class Converter extends ExpressionVisitors.ExpressionVisitor<RowPredicate> {
        private final Schema schema;
        private final boolean caseSensitive;
        private final boolean mayLackColumns;

        Converter(Schema schema, boolean caseSensitive, boolean mayLackColumns) {
            this.schema = schema;
            this.caseSensitive = caseSensitive;
            this.mayLackColumns = mayLackColumns;
        }

        RowPredicate convert(Expression filter) {
            // With no NOT left above it, a condition is free to keep more than it must.
            return ExpressionVisitors.visit(Expressions.rewriteNot(filter), this);
        }

        @Override
        public RowPredicate alwaysTrue() {
            return RowPredicate.alwaysTrue();
        }

        @Override
        public RowPredicate alwaysFalse() {
            return RowPredicate.alwaysFalse();
        }

        @Override
        public RowPredicate not(RowPredicate term) {
            return RowPredicate.unknown();
        }

        @Override
        public RowPredicate and(RowPredicate left, RowPredicate right) {
            return left.and(right);
        }

        @Override
        public RowPredicate or(RowPredicate left, RowPredicate right) {
            return left.or(right);
        }

        @Override
        public <T> RowPredicate predicate(UnboundPredicate<T> condition) {
            if (mayLackColumns && !hasColumn(condition.ref().name())) {
                return RowPredicate.unknown();
            }
            return ExpressionVisitors.visit(condition.bind(schema.asStruct(), caseSensitive), this);
        }

        @Override
        public <T> RowPredicate predicate(BoundPredicate<T> condition) {
            // A metadata column's values are not those in the file: a null row id stands for an inherited one.
            if (!(condition.term() instanceof BoundReference<T> reference)
                    || MetadataColumns.isMetadataColumn(reference.fieldId())) {
                return RowPredicate.unknown();
            }
            ColumnRef column = RowPredicate.field(reference.fieldId());
            if (condition.op() == Operation.IS_NULL) {
                return column.isNull();
            }
            RowPredicate values = onValues(column, condition, reference.type());
            // A file that lacks the column is taken to hold nulls, which a reader turns into the default.
            @SuppressWarnings("unchecked")
            T initial = (T) reference.field().initialDefault();
            boolean keepsNulls = acceptsNull(condition.op()) || (initial != null && condition.test(initial));
            return keepsNulls ? values.or(column.isNull()) : values;
        }

        private boolean hasColumn(String name) {
            return (caseSensitive ? schema.findField(name) : schema.caseInsensitiveFindField(name)) != null;
        }
    }

    /** To Iceberg a null is a value like any other, and the least. */
    private static boolean acceptsNull(Operation operation) {
        return switch (operation) {
            case LT, LT_EQ, NOT_EQ, NOT_IN, NOT_STARTS_WITH, NOT_NAN -> true;
            default -> false;
        };
    }

    /** Keeps the matching rows that are not null. */
    private static RowPredicate onValues(ColumnRef column, BoundPredicate<?> condition, Type type) {
        Operation operation = condition.op();
        if (condition.isUnaryPredicate()) {
            return switch (operation) {
                case NOT_NULL -> column.isNotNull();
                // Nothing else is above infinity.
                case IS_NAN -> column.greaterThan(Literal.of(Double.POSITIVE_INFINITY));
                default -> RowPredicate.unknown();
            };
        }
        Collection<?> values = condition.isSetPredicate()
                ? condition.asSetPredicate().literalSet()
                : List.of(condition.asLiteralPredicate().literal().value());
        if (!hasLiterals(type) || values.size() > MAX_LISTED) {
            return RowPredicate.unknown();
        }
        if (operation == Operation.NOT_IN && type.typeId() == Type.TypeID.DECIMAL) {
            // In Iceberg's sets 1.5 is not 1.50, and its reader gives each value the scale that the file has.
            return RowPredicate.unknown();
        }
        if (type.typeId() == Type.TypeID.TIMESTAMP) {
            return Timestamps.of(type)
                    .condition(
                            column,
                            operation,
                            values.stream().map(Long.class::cast).toList());
        }
        List<Literal> literals =
                values.stream().map(value -> literalOf(value, type)).toList();
        return switch (operation) {
            case EQ, IN -> column.in(literals);
            case NOT_EQ, NOT_IN ->
                column.in(literals.stream().filter(value -> !isZero(value)).toList())
                        .negate();
            case STARTS_WITH -> column.startsWith(values.iterator().next().toString());
            case NOT_STARTS_WITH ->
                column.startsWith(values.iterator().next().toString()).negate();
            // Iceberg orders UUIDs as signed numbers, and files order them as bytes.
            default -> type.typeId() == Type.TypeID.UUID ? RowPredicate.unknown() : range(column, operation, literals);
        };
    }

    private static RowPredicate range(ColumnRef column, Operation operation, List<Literal> literals) {
        Literal limit = literals.get(0);
        return switch (operation) {
            case LT -> isZero(limit) ? column.atMost(limit) : column.lessThan(limit);
            case LT_EQ -> column.atMost(limit);
            case GT -> isZero(limit) ? column.atLeast(limit) : column.greaterThan(limit);
            case GT_EQ -> column.atLeast(limit);
            default -> RowPredicate.unknown();
        };
    }

    /** To Iceberg -0.0 is below 0.0, and to a predicate the two are equal. */
    private static boolean isZero(Literal literal) {
        return literal.value() instanceof Double real && real == 0;
    }

    /** A time is left out, since a literal for it would have to be in the file's own unit. */
    private static boolean hasLiterals(Type type) {
        return switch (type.typeId()) {
            case BOOLEAN, INTEGER, LONG, FLOAT, DOUBLE, DECIMAL, DATE, TIMESTAMP, TIMESTAMP_NANO -> true;
            case STRING, UUID, FIXED, BINARY -> true;
            default -> false;
        };
    }

    private static Literal literalOf(Object value, Type type) {
        return switch (type.typeId()) {
            case BOOLEAN -> Literal.of((boolean) value);
            case INTEGER, LONG -> Literal.of(((Number) value).longValue());
            case FLOAT, DOUBLE -> Literal.of(((Number) value).doubleValue());
            case DECIMAL -> Literal.of((BigDecimal) value);
            case DATE -> Literal.of(LocalDate.ofEpochDay((int) value));
            case TIMESTAMP_NANO -> Timestamps.of(type).exactly((long) value);
            case STRING -> Literal.of(value.toString());
            case UUID -> Literal.copyOf(UUIDUtil.convert((UUID) value));
            default -> Literal.copyOf(ByteBuffers.toByteArray((ByteBuffer) value));
        };
    }
}

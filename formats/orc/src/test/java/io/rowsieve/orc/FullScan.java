package io.rowsieve.orc;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.Operator;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Map;

/** The judge: evaluates a predicate on one row, plainly. With truth values in this order AND is min, and OR is max. */
final class FullScan {
    private static final int FALSE = -1;
    private static final int NULL = 0;
    private static final int TRUE = 1;

    private final Map<String, Object> row;
    /** Whether NaN fails every comparison, as in IEEE 754, or is the largest value, as in SQL engines. */
    private final boolean ieee;

    private FullScan(Map<String, Object> row, boolean ieee) {
        this.row = row;
        this.ieee = ieee;
    }

    static boolean matches(RowPredicate predicate, Map<String, Object> row) {
        return new FullScan(row, false).truth(predicate) == TRUE || new FullScan(row, true).truth(predicate) == TRUE;
    }

    /** Whether it matches however it is read. */
    static boolean surelyMatches(RowPredicate predicate, Map<String, Object> row) {
        return new FullScan(row, false).truth(predicate) == TRUE && new FullScan(row, true).truth(predicate) == TRUE;
    }

    private int truth(RowPredicate predicate) {
        if (predicate instanceof RowPredicate.Not not) {
            return -truth(not.term());
        }
        if (predicate instanceof RowPredicate.And and) {
            return and.terms().stream().mapToInt(this::truth).min().orElse(TRUE);
        }
        if (predicate instanceof RowPredicate.Or or) {
            return or.terms().stream().mapToInt(this::truth).max().orElse(FALSE);
        }
        if (predicate instanceof RowPredicate.IsNull isNull) {
            return row.containsKey(isNull.column().toString()) ? FALSE : TRUE;
        }
        if (predicate instanceof RowPredicate.Unknown) {
            return ieee ? TRUE : FALSE; // Both are tried.
        }
        if (predicate instanceof RowPredicate.StartsWith starts) {
            byte[] value = (byte[]) row.get(starts.column().toString());
            return value == null
                    ? NULL
                    : new String(value, StandardCharsets.UTF_8).startsWith(starts.prefix()) ? TRUE : FALSE;
        }
        if (predicate instanceof RowPredicate.InJoinFilter in) {
            BigDecimal value = (BigDecimal) row.get(in.column().toString());
            Selection passes = new Selection();
            passes.selectAll(1);
            in.filter()
                    .mightContain(
                            Keys.longs(new long[] {value == null ? 0 : value.longValueExact()})
                                    .withNulls(new boolean[] {value == null}),
                            passes);
            return passes.toRowIds().length == 1 ? TRUE : FALSE;
        }
        if (predicate instanceof RowPredicate.In in) {
            Object value = row.get(in.column().toString());
            return in.values().stream()
                    .mapToInt(literal -> compare(value, Operator.EQUAL, literal))
                    .max()
                    .orElse(FALSE);
        }
        RowPredicate.Comparison comparison = (RowPredicate.Comparison) predicate;
        return compare(row.get(comparison.column().toString()), comparison.operator(), comparison.value());
    }

    private int compare(Object value, Operator operator, Literal literal) {
        Object other = literal.value();
        if (value == null || other == null) {
            return operator != Operator.NULL_SAFE_EQUAL ? NULL : value == null && other == null ? TRUE : FALSE;
        }
        if (ieee && value instanceof Double real && (real.isNaN() || ((Double) other).isNaN())) {
            return FALSE;
        }
        int order = order(value, other);
        boolean holds = switch (operator) {
            case EQUAL, NULL_SAFE_EQUAL -> order == 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
        return holds ? TRUE : FALSE;
    }

    private static int order(Object value, Object other) {
        if (value instanceof byte[] bytes) {
            return Arrays.compareUnsigned(bytes, (byte[]) other);
        }
        if (value instanceof Double real) {
            // Adding zero turns -0.0 into 0.0.
            return Double.compare(real + 0.0, (Double) other + 0.0);
        }
        if (value instanceof BigDecimal number) {
            return number.compareTo((BigDecimal) other);
        }
        if (value instanceof LocalDate date) {
            return date.compareTo((LocalDate) other);
        }
        return value instanceof Boolean truth
                ? truth.compareTo((Boolean) other)
                : ((LocalDateTime) value).compareTo((LocalDateTime) other);
    }
}

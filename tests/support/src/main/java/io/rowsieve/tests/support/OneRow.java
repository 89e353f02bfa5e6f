package io.rowsieve.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Evaluates a predicate on one row, in the plainest way. Null stands for SQL's. */
public final class OneRow {
    private final Function<String, Literal> row;
    private final NanOrder order;

    /** The row gives each column's value, in the class that its literals have. */
    public OneRow(Function<String, Literal> row, NanOrder order) {
        this.row = row;
        this.order = order;
    }

    public boolean matches(RowPredicate predicate) {
        return Boolean.TRUE.equals(truthOf(predicate));
    }

    private Boolean truthOf(RowPredicate predicate) {
        if (predicate instanceof RowPredicate.And and) {
            return join(false, and.terms().stream().map(this::truthOf).toList());
        } else if (predicate instanceof RowPredicate.Or or) {
            return join(true, or.terms().stream().map(this::truthOf).toList());
        } else if (predicate instanceof RowPredicate.Not not) {
            Boolean truth = truthOf(not.term());
            return truth == null ? null : !truth;
        } else if (predicate instanceof RowPredicate.IsNull isNull) {
            return valueOf(isNull.column()) == null;
        } else if (predicate instanceof RowPredicate.Comparison it) {
            return compare(valueOf(it.column()), it.operator(), it.value().value());
        } else if (predicate instanceof RowPredicate.In in) {
            Object value = valueOf(in.column());
            return join(
                    true,
                    in.values().stream()
                            .map(listed -> compare(value, Operator.EQUAL, listed.value()))
                            .toList());
        }
        RowPredicate.StartsWith starts = (RowPredicate.StartsWith) predicate;
        byte[] prefix = starts.prefix().getBytes(UTF_8);
        Object value = valueOf(starts.column());
        return value == null
                ? null
                : bytesOf(value).length >= prefix.length
                        && Arrays.equals(Arrays.copyOf(bytesOf(value), prefix.length), prefix);
    }

    private Object valueOf(Object column) {
        return row.apply(column.toString()).value();
    }

    /** An OR is decided by a true term, and an AND by a false one. */
    private static Boolean join(boolean deciding, List<Boolean> terms) {
        if (terms.contains(deciding)) {
            return deciding;
        }
        return terms.stream().anyMatch(term -> term == null) ? null : !deciding;
    }

    private Boolean compare(Object left, Operator operator, Object right) {
        if (left == null || right == null) {
            return operator == Operator.NULL_SAFE_EQUAL ? Boolean.valueOf(left == null && right == null) : null;
        }
        if (order == NanOrder.UNORDERED && left instanceof Double x && (x.isNaN() || ((Double) right).isNaN())) {
            return false;
        }
        int sign = compare(left, right);
        return switch (operator) {
            case EQUAL, NULL_SAFE_EQUAL -> sign == 0;
            case LESS -> sign < 0;
            case LESS_OR_EQUAL -> sign <= 0;
            case GREATER -> sign > 0;
            case GREATER_OR_EQUAL -> sign >= 0;
        };
    }

    /** Orders two values that are not null. */
    @SuppressWarnings("unchecked")
    public int compare(Object left, Object right) {
        if (left instanceof Double x) {
            return order == NanOrder.TOTAL
                    ? inTotalOrder(x, (Double) right)
                    : Double.compare(x + 0.0, (Double) right + 0.0);
        }
        return left instanceof byte[] || left instanceof String
                ? Arrays.compareUnsigned(bytesOf(left), bytesOf(right))
                : ((Comparable<Object>) left).compareTo(right);
    }

    /** By sign, and then by magnitude. */
    private static int inTotalOrder(double left, double right) {
        long x = Double.doubleToRawLongBits(left);
        long y = Double.doubleToRawLongBits(right);
        if (x < 0 != y < 0) {
            return x < 0 ? -1 : 1;
        }
        int byMagnitude = Long.compare(x & Long.MAX_VALUE, y & Long.MAX_VALUE);
        return x < 0 ? -byMagnitude : byMagnitude;
    }

    private static byte[] bytesOf(Object value) {
        return value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
    }
}

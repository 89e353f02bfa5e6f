package io.rowsieve.predicate.internal.sql;

import static java.util.stream.Collectors.joining;

import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.And;
import io.rowsieve.predicate.RowPredicate.Comparison;
import io.rowsieve.predicate.RowPredicate.In;
import io.rowsieve.predicate.RowPredicate.InJoinFilter;
import io.rowsieve.predicate.RowPredicate.InKeys;
import io.rowsieve.predicate.RowPredicate.IsNull;
import io.rowsieve.predicate.RowPredicate.KeyMeaning;
import io.rowsieve.predicate.RowPredicate.Not;
import io.rowsieve.predicate.RowPredicate.Operator;
import io.rowsieve.predicate.RowPredicate.Or;
import io.rowsieve.predicate.RowPredicate.StartsWith;
import io.rowsieve.predicate.internal.value.KeyLiterals;
import io.rowsieve.predicate.internal.value.TermList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Writes the text that {@link SqlParser} reads back. It does not recurse, since it takes predicates of any depth. */
public final class SqlPrinter {
    /** NOT alone among the keywords can be misread where a column is due. */
    private static final Pattern BARE_NAME = Pattern.compile("(?!(?i:NOT)$)[A-Za-z_]\\w*");

    private SqlPrinter() {}

    public static String print(RowPredicate predicate) {
        StringBuilder sql = new StringBuilder();
        Deque<Object> pending = new ArrayDeque<>(List.of(predicate));
        while (!pending.isEmpty()) {
            Object next = pending.pop();
            if (next instanceof Not not) {
                sql.append("NOT ");
                push(not.term(), true, pending);
            } else if (next instanceof RowPredicate term && !termsOf(term).isEmpty()) {
                List<RowPredicate> terms = termsOf(term);
                for (int i = terms.size() - 1; i >= 0; i--) {
                    push(terms.get(i), term instanceof And || terms.get(i) instanceof Or, pending);
                    pending.push(i == 0 ? "" : term instanceof And ? " AND " : " OR ");
                }
            } else {
                sql.append(next instanceof RowPredicate leaf ? leaf(leaf) : next);
            }
        }
        return sql.toString();
    }

    private static void push(RowPredicate term, boolean groupsTerms, Deque<Object> pending) {
        boolean inParentheses = groupsTerms && !termsOf(term).isEmpty();
        pending.push(inParentheses ? ")" : "");
        pending.push(term);
        pending.push(inParentheses ? "(" : "");
    }

    private static List<RowPredicate> termsOf(RowPredicate predicate) {
        return Objects.requireNonNullElse(TermList.termsOf(predicate), List.of());
    }

    private static String leaf(RowPredicate leaf) {
        if (leaf instanceof IsNull isNull) {
            return name(isNull.column()) + " IS NULL";
        }
        if (leaf instanceof Comparison comparison) {
            return name(comparison.column()) + " " + symbol(comparison.operator()) + " " + text(comparison.value());
        }
        if (leaf instanceof StartsWith starts) {
            return name(starts.column()) + " LIKE " + LikePattern.sqlFor(starts.prefix());
        }
        if (leaf instanceof In in) {
            return list(in.column(), " IN ", in.values(), "");
        }
        if (leaf instanceof InKeys in) {
            String operator = KeyLiterals.areIntegers(in.keys()) ? " IN KEYS " : " IN ";
            return list(in.column(), operator, new KeyLiterals(in.keys()), unit(in.meaning(), in.scale()));
        }
        if (leaf instanceof InJoinFilter in) {
            return name(in.column()) + " IN FILTER "
                    + Literal.copyOf(in.filter().toByteArray()) + unit(in.meaning(), in.scale());
        }
        return leaf instanceof And ? "TRUE" : leaf instanceof Or ? "FALSE" : "UNKNOWN";
    }

    private static String list(ColumnRef column, String operator, List<Literal> values, String unit) {
        String listed = values.stream().map(SqlPrinter::text).collect(joining(", "));
        return listed.isEmpty() ? "FALSE" : name(column) + operator + "(" + listed + ")" + unit;
    }

    private static String unit(KeyMeaning meaning, int scale) {
        return meaning == KeyMeaning.PLAIN ? "" : " AS " + meaning + " " + scale;
    }

    /** Bare digits are an exact number, which meets a column by other rules than a double does. */
    private static String text(Literal literal) {
        return literal.value() instanceof Double real && Double.isFinite(real)
                ? "DOUBLE '" + real + "'"
                : literal.toString();
    }

    private static String symbol(Operator operator) {
        return switch (operator) {
            case EQUAL -> "=";
            case NULL_SAFE_EQUAL -> "IS NOT DISTINCT FROM";
            case LESS -> "<";
            case LESS_OR_EQUAL -> "<=";
            case GREATER -> ">";
            case GREATER_OR_EQUAL -> ">=";
        };
    }

    private static String name(ColumnRef column) {
        return column.fieldId().isPresent()
                ? column.toString()
                : column.path().stream()
                        .map(part -> BARE_NAME.matcher(part).matches() ? part : '"' + part.replace("\"", "\"\"") + '"')
                        .collect(joining("."));
    }
}

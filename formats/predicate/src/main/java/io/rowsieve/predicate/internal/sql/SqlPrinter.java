package io.rowsieve.predicate.internal.sql;

import static java.util.stream.Collectors.joining;

import io.rowsieve.Keys;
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
import io.rowsieve.predicate.internal.KeyLiterals;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the text that {@link SqlParser} reads back. It does not recurse, so any tree fits a small stack. */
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
                push(not.term(), isJunction(not.term()), pending);
            } else if (next instanceof And and) {
                pushTerms(and.terms(), true, pending);
            } else if (next instanceof Or or) {
                pushTerms(or.terms(), false, pending);
            } else {
                sql.append(next instanceof RowPredicate leaf ? leaf(leaf) : next);
            }
        }
        return sql.toString();
    }

    private static void pushTerms(List<RowPredicate> terms, boolean all, Deque<Object> pending) {
        if (terms.isEmpty()) {
            pending.push(all ? "TRUE" : "FALSE");
        }
        for (int i = terms.size() - 1; i >= 0; i--) {
            RowPredicate term = terms.get(i);
            push(term, isJunction(term) && (all || term instanceof Or), pending);
            pending.push(i == 0 ? "" : all ? " AND " : " OR ");
        }
    }

    private static void push(RowPredicate term, boolean inParentheses, Deque<Object> pending) {
        pending.push(inParentheses ? ")" : "");
        pending.push(term);
        pending.push(inParentheses ? "(" : "");
    }

    private static boolean isJunction(RowPredicate term) {
        return (term instanceof And and && !and.terms().isEmpty())
                || (term instanceof Or or && !or.terms().isEmpty());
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
            return list(in.column(), " IN ", in.values().stream(), "");
        }
        if (leaf instanceof InKeys in) {
            Keys keys = in.keys();
            boolean integers = keys.type() == Keys.Type.INT || keys.type() == Keys.Type.LONG;
            Stream<Literal> values = new KeyLiterals(keys).stream();
            return list(in.column(), integers ? " IN KEYS " : " IN ", values, unit(in.meaning(), in.scale()));
        }
        if (leaf instanceof InJoinFilter in) {
            return name(in.column()) + " IN FILTER "
                    + Literal.copyOf(in.filter().toByteArray()) + unit(in.meaning(), in.scale());
        }
        return "UNKNOWN";
    }

    private static String list(ColumnRef column, String operator, Stream<Literal> values, String unit) {
        String listed = values.map(SqlPrinter::text).collect(joining(", "));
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

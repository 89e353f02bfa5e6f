package io.rowsieve.predicate;

import io.rowsieve.predicate.SqlTokens.Kind;
import io.rowsieve.predicate.SqlTokens.Token;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses predicate text by recursive descent. No word is reserved: what follows it decides whether it is a column. */
final class SqlParser {
    private static final Set<String> COMPARISONS = Set.of("=", "==", "<=>", "!=", "<>", "<", "<=", ">", ">=");
    private static final Map<String, String> MIRRORED = Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");
    private static final Pattern TIMESTAMP =
            Pattern.compile("([+-]?\\d{4,9}-\\d\\d-\\d\\d)(?:[ T]([\\d:.]{5,18}) ?(Z|[+-][\\d:]{2,8})?)?");

    private final SqlTokens tokens;
    private Token next;
    private int values;

    SqlParser(String sql) {
        tokens = new SqlTokens(sql);
        next = tokens.first();
    }

    RowPredicate parse() {
        RowPredicate predicate = disjunction(0);
        boolean closed = accept(";");
        if (next.kind() != Kind.END) {
            throw expected(closed ? "nothing after the semicolon" : "AND, OR or the end");
        }
        return predicate;
    }

    private RowPredicate disjunction(int depth) {
        List<RowPredicate> terms = new ArrayList<>();
        do {
            terms.add(conjunction(depth));
        } while (accept("OR"));
        return terms.size() == 1 ? terms.get(0) : new RowPredicate.Or(terms);
    }

    private RowPredicate conjunction(int depth) {
        List<RowPredicate> terms = new ArrayList<>();
        do {
            terms.add(term(depth));
        } while (accept("AND"));
        return terms.size() == 1 ? terms.get(0) : new RowPredicate.And(terms);
    }

    private RowPredicate term(int depth) {
        if (depth > PredicateLimits.MAX_DEPTH) {
            throw tokens.error(next.start(), "nested deeper than " + PredicateLimits.MAX_DEPTH);
        }
        if (next.is("NOT") && !continuesColumn(tokens.after(next))) {
            take();
            return term(depth + 1).negate();
        }
        if (accept("(")) {
            RowPredicate inner = disjunction(depth + 1);
            expect(")");
            return inner;
        }
        if (startsWithLiteral()) {
            Literal value = literal();
            if (!isComparison(next)) {
                throw expected("a comparison");
            }
            String operator = take().text();
            return compare(column(), MIRRORED.getOrDefault(operator, operator), value);
        }
        return condition(column());
    }

    private boolean continuesColumn(Token token) {
        return isComparison(token)
                || token.is(".")
                || (token.is("IN") && tokens.after(token).is("("))
                || (token.is("IS") && tokens.after(token).is("NULL"));
    }

    private boolean startsWithLiteral() {
        return switch (next.kind()) {
            case NUMBER, TEXT -> true;
            case WORD -> isTypePrefix(next) && tokens.after(next).kind() == Kind.TEXT;
            default -> next.is("-") || next.is("+");
        };
    }

    private static boolean isTypePrefix(Token token) {
        return token.is("X") || token.is("DATE") || token.is("TIMESTAMP");
    }

    private static boolean isComparison(Token token) {
        return token.kind() == Kind.SYMBOL && COMPARISONS.contains(token.text());
    }

    private ColumnRef column() {
        List<String> path = new ArrayList<>();
        do {
            if (next.kind() != Kind.WORD && next.kind() != Kind.QUOTED_NAME) {
                throw expected("a column");
            }
            path.add(take().text());
        } while (accept("."));
        return new ColumnRef(path);
    }

    private RowPredicate condition(ColumnRef column) {
        if (isComparison(next)) {
            String operator = take().text();
            return compare(column, operator, literal());
        }
        if (accept("IS")) {
            boolean negated = accept("NOT");
            countValue();
            expect("NULL");
            return negated ? column.isNotNull() : column.isNull();
        }
        boolean negated = accept("NOT");
        RowPredicate condition;
        if (accept("IN")) {
            condition = column.in(list());
        } else if (accept("BETWEEN")) {
            Literal low = literal();
            expect("AND");
            condition = column.between(low, literal());
        } else {
            throw expected(negated ? "IN or BETWEEN" : "a comparison, IN, BETWEEN or IS");
        }
        return negated ? condition.negate() : condition;
    }

    private static RowPredicate compare(ColumnRef column, String operator, Literal value) {
        return switch (operator) {
            case "=", "==" -> column.equalTo(value);
            case "<=>" -> column.nullSafeEqualTo(value);
            case "<" -> column.lessThan(value);
            case "<=" -> column.atMost(value);
            case ">" -> column.greaterThan(value);
            case ">=" -> column.atLeast(value);
            default -> column.notEqualTo(value);
        };
    }

    private List<Literal> list() {
        expect("(");
        List<Literal> list = new ArrayList<>();
        do {
            list.add(literal());
        } while (accept(","));
        expect(")");
        return list;
    }

    private Literal literal() {
        countValue();
        if (next.kind() == Kind.TEXT) {
            return Literal.of(take().text());
        }
        if (isTypePrefix(next)) {
            return prefixed(take());
        }
        if (next.is("TRUE") || next.is("FALSE")) {
            return Literal.of(take().is("TRUE"));
        }
        if (accept("NULL")) {
            return Literal.NULL;
        }
        return accept("NaN") ? Literal.of(Double.NaN) : number();
    }

    private Literal number() {
        boolean negative = next.is("-");
        if (negative || next.is("+")) {
            take();
        }
        if (accept("Infinity") || accept("Inf")) {
            return Literal.of(negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
        }
        if (next.kind() != Kind.NUMBER) {
            throw expected("a value (text goes in single quotes)");
        }
        Token token = take();
        String tooLong = "a number's digits and exponent are limited to " + Literal.MAX_DIGITS;
        // Checked first, because parsing digits takes quadratic time.
        if (token.text().length() > 2 * Literal.MAX_DIGITS) {
            throw tokens.error(token.start(), tooLong);
        }
        try {
            BigDecimal number = new BigDecimal(token.text());
            return Literal.of(negative ? number.negate() : number);
        } catch (IllegalArgumentException e) {
            throw tokens.error(token.start(), tooLong);
        }
    }

    private Literal prefixed(Token prefix) {
        if (next.kind() != Kind.TEXT) {
            throw expected("text in single quotes after " + prefix.text());
        }
        String text = take().text().strip();
        try {
            if (prefix.is("X")) {
                return Literal.copyOf(HexFormat.of().parseHex(text));
            }
            return prefix.is("DATE") ? Literal.of(LocalDate.parse(text)) : timestamp(text);
        } catch (DateTimeException | IllegalArgumentException e) {
            String form = prefix.is("X")
                    ? "pairs of hexadecimal digits"
                    : prefix.is("DATE") ? "a date such as '2024-01-31'" : "a time such as '2024-01-31 23:59:59.5'";
            throw tokens.error(prefix.start(), "expected " + form);
        }
    }

    private static Literal timestamp(String text) {
        Matcher parts = TIMESTAMP.matcher(text);
        if (!parts.matches()) {
            throw new DateTimeException("not a timestamp");
        }
        LocalTime time = parts.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(2));
        LocalDateTime reading = LocalDate.parse(parts.group(1)).atTime(time);
        String offset = parts.group(3);
        return offset == null ? Literal.of(reading) : Literal.of(reading.toInstant(ZoneOffset.of(offset)));
    }

    private void countValue() {
        if (++values > PredicateLimits.MAX_VALUES) {
            throw tokens.error(next.start(), "more than " + PredicateLimits.MAX_VALUES + " values");
        }
    }

    private Token take() {
        Token taken = next;
        next = tokens.after(taken);
        return taken;
    }

    private boolean accept(String expected) {
        boolean found = next.is(expected);
        if (found) {
            take();
        }
        return found;
    }

    private void expect(String expected) {
        if (!accept(expected)) {
            throw expected(expected);
        }
    }

    private IllegalArgumentException expected(String what) {
        return tokens.error(next.start(), "expected " + what);
    }
}

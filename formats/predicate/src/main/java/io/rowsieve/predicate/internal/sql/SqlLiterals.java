package io.rowsieve.predicate.internal.sql;

import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.internal.sql.SqlTokens.Kind;
import io.rowsieve.predicate.internal.sql.SqlTokens.Token;
import io.rowsieve.predicate.internal.value.PredicateLimits;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the values in predicate text, and counts them against the limit. */
final class SqlLiterals {
    private static final Pattern TIMESTAMP =
            Pattern.compile("([+-]?\\d{4,10}-\\d\\d-\\d\\d)(?:[ T]([\\d:.]{5,18}) ?(Z|[+-][\\d:]{2,8})?)?");

    /** The words that give quoted text a type, and what the text must then be. */
    private static final Map<String, String> FORMS = Map.of(
            "X", "pairs of hexadecimal digits",
            "DOUBLE", "a number such as '0.1'",
            "DATE", "a date such as '2024-01-31'",
            "TIMESTAMP", "a time such as '2024-01-31 23:59:59.5'");

    private final SqlTokens tokens;
    private int values;

    SqlLiterals(SqlTokens tokens) {
        this.tokens = tokens;
    }

    /** Whether a value comes next that cannot be taken for a column. */
    boolean comeNext() {
        Token next = tokens.next();
        return switch (next.kind()) {
            case NUMBER, TEXT -> true;
            case WORD -> isTypePrefix(next) && tokens.after(next).kind() == Kind.TEXT;
            default -> next.is("-") || next.is("+");
        };
    }

    List<Literal> list() {
        tokens.expect("(");
        List<Literal> list = new ArrayList<>();
        do {
            list.add(literal());
        } while (tokens.accept(","));
        tokens.expect(")");
        return list;
    }

    Literal literal() {
        count();
        Token next = tokens.next();
        if (next.kind() == Kind.TEXT) {
            return Literal.of(tokens.take().text());
        }
        if (isTypePrefix(next)) {
            return prefixed(tokens.take());
        }
        if (next.is("TRUE") || next.is("FALSE")) {
            return Literal.of(tokens.take().is("TRUE"));
        }
        if (tokens.accept("NULL")) {
            return Literal.NULL;
        }
        return tokens.accept("NaN") ? Literal.of(Double.NaN) : number();
    }

    /** Parses a whole number that is part of the syntax, and no value. */
    int integer(String what) {
        int start = tokens.next().start();
        String sign = tokens.accept("-") ? "-" : "";
        Token digits = tokens.take();
        try {
            return Integer.parseInt(sign + (digits.kind() == Kind.NUMBER ? digits.text() : ""));
        } catch (NumberFormatException e) {
            throw tokens.error(start, "expected " + what);
        }
    }

    /** A condition without a value counts as one too, which bounds the size of the tree. */
    void count() {
        if (++values > PredicateLimits.MAX_VALUES) {
            throw tokens.error(tokens.next().start(), "more than " + PredicateLimits.MAX_VALUES + " values");
        }
    }

    private static boolean isTypePrefix(Token token) {
        return token.kind() == Kind.WORD && FORMS.containsKey(token.text().toUpperCase(Locale.ROOT));
    }

    private Literal number() {
        boolean negative = tokens.accept("-");
        if (!negative) {
            tokens.accept("+");
        }
        if (tokens.accept("Infinity") || tokens.accept("Inf")) {
            return Literal.of(negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
        }
        if (tokens.next().kind() != Kind.NUMBER) {
            throw tokens.expected("a value (text goes in single quotes)");
        }
        Token token = tokens.take();
        String tooLong = "a number's digits and exponent are limited to " + PredicateLimits.MAX_DIGITS;
        // Checked first, because parsing digits takes quadratic time.
        if (token.text().length() > 2 * PredicateLimits.MAX_DIGITS) {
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
        String text = tokens.textAfter(prefix.text()).strip();
        String type = prefix.text().toUpperCase(Locale.ROOT);
        try {
            return switch (type) {
                case "X" -> Literal.copyOf(HexFormat.of().parseHex(text));
                case "DOUBLE" -> Literal.of(Double.parseDouble(text));
                case "DATE" -> Literal.of(LocalDate.parse(text));
                default -> timestamp(text);
            };
        } catch (DateTimeException | IllegalArgumentException e) {
            throw tokens.error(prefix.start(), "expected " + FORMS.get(type));
        }
    }

    private static Literal timestamp(String text) {
        Matcher parts = TIMESTAMP.matcher(text);
        if (!parts.matches()) {
            throw new DateTimeException("not a timestamp");
        }
        if (parts.group(1).substring(1).startsWith("1000000000-")) {
            // Instant.MIN and MAX, which engines take for open ends, lie a year beyond any LocalDate.
            return Literal.of(Instant.parse(text.replace(' ', 'T')));
        }
        LocalTime time = parts.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(2));
        LocalDateTime reading = LocalDate.parse(parts.group(1)).atTime(time);
        String offset = parts.group(3);
        return offset == null ? Literal.of(reading) : Literal.of(reading.toInstant(ZoneOffset.of(offset)));
    }
}

package io.rowsieve.predicate.internal.sql;

import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.KeyMeaning;
import io.rowsieve.predicate.internal.sql.SqlTokens.Kind;
import io.rowsieve.predicate.internal.sql.SqlTokens.Token;
import io.rowsieve.predicate.internal.value.PredicateLimits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses predicate text by recursive descent. No word is reserved: what follows it decides whether it is a column. */
public final class SqlParser {
    private static final Set<String> COMPARISONS = Set.of("=", "==", "<=>", "!=", "<>", "<", "<=", ">", ">=");
    private static final Map<String, String> MIRRORED = Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");

    /** What integer keys stand for. */
    private record Unit(KeyMeaning meaning, int scale) {}

    private final SqlTokens tokens;
    private final SqlLiterals literals;

    public SqlParser(String sql) {
        tokens = new SqlTokens(sql);
        literals = new SqlLiterals(tokens);
    }

    public RowPredicate parse() {
        RowPredicate predicate = disjunction(0);
        boolean closed = tokens.accept(";");
        if (tokens.next().kind() != Kind.END) {
            throw tokens.expected(closed ? "nothing after the semicolon" : "AND, OR or the end");
        }
        return predicate;
    }

    /** It and {@link #term} do little but recurse, since each level of the text has their frames on the stack. */
    private RowPredicate disjunction(int depth) {
        List<RowPredicate> any = new ArrayList<>();
        do {
            List<RowPredicate> all = new ArrayList<>();
            do {
                all.add(term(depth));
            } while (tokens.accept("AND"));
            any.add(all.size() == 1 ? all.get(0) : new RowPredicate.And(all));
        } while (tokens.accept("OR"));
        return any.size() == 1 ? any.get(0) : new RowPredicate.Or(any);
    }

    private RowPredicate term(int depth) {
        Token first = tokens.next();
        if (depth > PredicateLimits.MAX_DEPTH) {
            throw tokens.error(first.start(), "nested deeper than " + PredicateLimits.MAX_DEPTH);
        }
        if (first.is("NOT") && !continuesColumn(tokens.after(first))) {
            tokens.take();
            return term(depth + 1).negate();
        }
        if (!tokens.accept("(")) {
            return leaf(first);
        }
        RowPredicate inner = disjunction(depth + 1);
        tokens.expect(")");
        return inner;
    }

    private RowPredicate leaf(Token first) {
        if ((first.is("TRUE") || first.is("FALSE") || first.is("UNKNOWN")) && endsTerm(tokens.after(first))) {
            literals.count();
            tokens.take();
            return first.is("UNKNOWN")
                    ? RowPredicate.unknown()
                    : first.is("TRUE") ? RowPredicate.alwaysTrue() : RowPredicate.alwaysFalse();
        }
        if (literals.comeNext()) {
            Literal value = literals.literal();
            if (!isComparison(tokens.next())) {
                throw tokens.expected("a comparison");
            }
            String operator = tokens.take().text();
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

    private static boolean endsTerm(Token token) {
        return token.kind() == Kind.END || token.is(";") || token.is(")") || token.is("AND") || token.is("OR");
    }

    private static boolean isComparison(Token token) {
        return token.kind() == Kind.SYMBOL && COMPARISONS.contains(token.text());
    }

    private ColumnRef column() {
        if (tokens.accept("#")) {
            if (tokens.next().kind() != Kind.NUMBER) {
                throw tokens.expected("a field id");
            }
            return RowPredicate.field(literals.integer("a field id"));
        }
        List<String> path = new ArrayList<>();
        do {
            if (tokens.next().kind() != Kind.WORD && tokens.next().kind() != Kind.QUOTED_NAME) {
                throw tokens.expected("a column");
            }
            path.add(tokens.take().text());
        } while (tokens.accept("."));
        return new ColumnRef(path);
    }

    private RowPredicate condition(ColumnRef column) {
        if (isComparison(tokens.next())) {
            String operator = tokens.take().text();
            return compare(column, operator, literals.literal());
        }
        boolean is = tokens.accept("IS");
        boolean negated = tokens.accept("NOT");
        RowPredicate condition;
        if (is) {
            condition = nullOrDistinct(column);
        } else if (tokens.accept("IN")) {
            condition = in(column);
        } else if (tokens.accept("LIKE")) {
            condition = like(column);
        } else if (tokens.accept("BETWEEN")) {
            Literal low = literals.literal();
            tokens.expect("AND");
            condition = column.between(low, literals.literal());
        } else {
            throw tokens.expected(negated ? "IN, BETWEEN or LIKE" : "a comparison, IN, BETWEEN, LIKE or IS");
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

    private RowPredicate nullOrDistinct(ColumnRef column) {
        if (tokens.accept("DISTINCT")) {
            tokens.expect("FROM");
            return column.isDistinctFrom(literals.literal());
        }
        literals.count();
        if (!tokens.accept("NULL")) {
            throw tokens.expected("NULL or DISTINCT FROM");
        }
        return column.isNull();
    }

    private RowPredicate like(ColumnRef column) {
        literals.count();
        String pattern = tokens.textAfter("LIKE");
        if (!tokens.accept("ESCAPE")) {
            return LikePattern.toPredicate(column, pattern, LikePattern.NO_ESCAPE);
        }
        int start = tokens.next().start();
        String escape = tokens.textAfter("ESCAPE");
        if (escape.length() != 1) {
            throw tokens.error(start, "expected one character after ESCAPE");
        }
        return LikePattern.toPredicate(column, pattern, escape.charAt(0));
    }

    private RowPredicate in(ColumnRef column) {
        int start = tokens.next().start();
        if (tokens.accept("KEYS")) {
            Keys keys = integerKeys(literals.list(), start);
            Unit unit = unit();
            return new RowPredicate.InKeys(column, keys, unit.meaning(), unit.scale());
        }
        if (!tokens.accept("FILTER")) {
            return column.in(literals.list());
        }
        if (!(literals.literal().value() instanceof byte[] bytes)) {
            throw tokens.error(start, "expected a join filter's bytes, as X'..'");
        }
        Unit unit = unit();
        try {
            JoinFilter filter = JoinFilter.wrap(Memory.wrap(bytes));
            return new RowPredicate.InJoinFilter(column, filter, unit.meaning(), unit.scale());
        } catch (MalformedDataException | IllegalArgumentException e) {
            throw tokens.error(start, String.valueOf(e.getMessage()));
        }
    }

    private Keys integerKeys(List<Literal> list, int start) {
        long[] keys = new long[list.size()];
        boolean[] isNull = new boolean[list.size()];
        boolean fitSigned = true;
        boolean fitUnsigned = true;
        String expected = "expected integers of 64 bits after KEYS";
        try {
            for (int i = 0; i < keys.length; i++) {
                Object value = list.get(i).value();
                BigInteger key = value == null ? BigInteger.ZERO : ((BigDecimal) value).toBigIntegerExact();
                isNull[i] = value == null;
                keys[i] = key.longValue();
                fitSigned &= key.bitLength() < Long.SIZE;
                fitUnsigned &= key.signum() >= 0 && key.bitLength() <= Long.SIZE;
                if (!fitSigned && !fitUnsigned) {
                    throw tokens.error(start, expected + ", all signed or all unsigned");
                }
            }
        } catch (ClassCastException | ArithmeticException e) {
            throw tokens.error(start, expected);
        }
        Keys longs = Keys.longs(keys).withNulls(isNull);
        return fitSigned ? longs : longs.unsigned();
    }

    private Unit unit() {
        if (!tokens.accept("AS")) {
            return new Unit(KeyMeaning.PLAIN, 0);
        }
        if (!tokens.next().is("DECIMAL") && !tokens.next().is("TIMESTAMP")) {
            throw tokens.expected("DECIMAL or TIMESTAMP");
        }
        KeyMeaning meaning = tokens.take().is("DECIMAL") ? KeyMeaning.DECIMAL : KeyMeaning.TIMESTAMP;
        int start = tokens.next().start();
        String expected = "a scale from -" + PredicateLimits.MAX_SCALE + " to " + PredicateLimits.MAX_SCALE;
        int scale = literals.integer(expected);
        if (Math.abs((long) scale) > PredicateLimits.MAX_SCALE) {
            throw tokens.error(start, "expected " + expected);
        }
        return new Unit(meaning, scale);
    }
}

package io.rowsieve.predicate.internal.sql;

import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;

/** Between the patterns of SQL's LIKE and the prefixes that bounds can judge. */
final class LikePattern {
    static final int NO_ESCAPE = -1;

    private LikePattern() {}

    /** Returns the pattern's literal start, and an unknown for whatever else it asks. */
    static RowPredicate toPredicate(ColumnRef column, String pattern, int escape) {
        StringBuilder prefix = new StringBuilder();
        int at = 0;
        for (; at < pattern.length(); at++) {
            char c = pattern.charAt(at);
            if (c == escape && at + 1 < pattern.length()) {
                c = pattern.charAt(++at);
            } else if (c == escape || c == '%' || c == '_' || (c == '\\' && escape == NO_ESCAPE)) {
                // With no ESCAPE clause, a backslash escapes in some engines and is itself in others.
                break;
            }
            prefix.append(c);
        }
        if (at == pattern.length()) {
            // Not quite an equality: some engines match a char(n) value with its padding.
            return column.equalTo(Literal.of(prefix.toString())).and(RowPredicate.unknown());
        }
        RowPredicate starts = column.startsWith(prefix.toString());
        boolean anyRest = escape != '%' && pattern.chars().skip(at).allMatch(c -> c == '%');
        return anyRest ? starts : starts.and(RowPredicate.unknown());
    }

    /** Returns what follows LIKE. */
    static String sqlFor(String prefix) {
        boolean plain = prefix.chars().noneMatch(c -> c == '%' || c == '_' || c == '\\');
        return plain
                ? Literal.of(prefix + "%").toString()
                : Literal.of(prefix.replaceAll("[%_!]", "!$0") + "%") + " ESCAPE '!'";
    }
}

package io.rowsieve.predicate;

import java.util.List;

/** Cuts predicate text into tokens, on demand, and keeps the parser's place. */
final class SqlTokens {
    enum Kind {
        WORD,
        QUOTED_NAME,
        NUMBER,
        TEXT,
        SYMBOL,
        END
    }

    /** {@code text} is without quotes; {@code start} and {@code end} are indexes into the predicate. */
    record Token(Kind kind, String text, int start, int end) {
        /** Whether this is the given keyword, in any case, or the given symbol. */
        boolean is(String expected) {
            return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(expected);
        }
    }

    /** Longer symbols come before their prefixes. */
    private static final List<String> SYMBOLS =
            List.of(",", "(", ")", "<=>", "<=", ">=", "<>", "!=", "==", "=", "<", ">", ".", "-", "+", ";", "#");

    private static final int QUOTED_IN_ERRORS = 30;

    private final String sql;
    private Token next;

    SqlTokens(String sql) {
        this.sql = sql;
        next = at(0);
    }

    Token next() {
        return next;
    }

    Token take() {
        Token taken = next;
        next = after(taken);
        return taken;
    }

    boolean accept(String expected) {
        boolean found = next.is(expected);
        if (found) {
            take();
        }
        return found;
    }

    void expect(String expected) {
        if (!accept(expected)) {
            throw expected(expected);
        }
    }

    /** Takes text in single quotes, which must follow the named keyword. */
    String textAfter(String keyword) {
        if (next.kind() != Kind.TEXT) {
            throw expected("text in single quotes after " + keyword);
        }
        return take().text();
    }

    IllegalArgumentException expected(String what) {
        return error(next.start(), "expected " + what);
    }

    Token after(Token token) {
        return at(token.end());
    }

    IllegalArgumentException error(int position, String problem) {
        int end = Math.min(sql.length(), position + QUOTED_IN_ERRORS);
        String place = position == sql.length()
                ? "at the end"
                : "at character " + (position + 1) + ", near \"" + sql.substring(position, end) + "\"";
        return new IllegalArgumentException("bad predicate: " + problem + " " + place);
    }

    private Token at(int from) {
        int start = pastBlanksAndComments(from);
        if (start == sql.length()) {
            return new Token(Kind.END, "", start, start);
        }
        int first = sql.codePointAt(start);
        if (first == '\'' || first == '"') {
            return quoted(start, first == '"' ? Kind.QUOTED_NAME : Kind.TEXT);
        }
        if (isDigit(start) || (first == '.' && isDigit(start + 1))) {
            return number(start);
        }
        if (first == '_' || Character.isLetter(first)) {
            int end = endOfWord(start);
            return new Token(Kind.WORD, sql.substring(start, end), start, end);
        }
        for (String symbol : SYMBOLS) {
            if (sql.startsWith(symbol, start)) {
                return new Token(Kind.SYMBOL, symbol, start, start + symbol.length());
            }
        }
        throw error(start, "unexpected character");
    }

    private int pastBlanksAndComments(int from) {
        boolean inComment = false;
        for (int at = from; at < sql.length(); at++) {
            char c = sql.charAt(at);
            inComment = inComment ? c != '\n' && c != '\r' : sql.startsWith("--", at);
            if (!inComment && !isBlank(c)) {
                return at;
            }
        }
        return sql.length();
    }

    /** Pasted and saved text brings no-break spaces and byte-order marks. */
    private static boolean isBlank(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xFEFF;
    }

    private Token quoted(int start, Kind kind) {
        char quote = sql.charAt(start);
        StringBuilder text = new StringBuilder();
        int from = start + 1;
        while (true) {
            int close = sql.indexOf(quote, from);
            if (close < 0) {
                throw error(start, "the quote is never closed");
            }
            text.append(sql, from, close);
            if (charAt(close + 1) != quote) {
                return new Token(kind, text.toString(), start, close + 1);
            }
            text.append(quote);
            from = close + 2;
        }
    }

    private Token number(int start) {
        int end = endOfDigits(start);
        if (charAt(end) == '.') {
            end = endOfDigits(end + 1);
        }
        if (charAt(end) == 'e' || charAt(end) == 'E') {
            int digits = charAt(end + 1) == '-' || charAt(end + 1) == '+' ? end + 2 : end + 1;
            end = isDigit(digits) ? endOfDigits(digits) : end;
        }
        if (endOfWord(end) != end) {
            throw error(start, "malformed number");
        }
        return new Token(Kind.NUMBER, sql.substring(start, end), start, end);
    }

    private int endOfWord(int from) {
        int end = from;
        while (end < sql.length()) {
            int c = sql.codePointAt(end);
            if (c != '$' && (!Character.isUnicodeIdentifierPart(c) || Character.isIdentifierIgnorable(c))) {
                break;
            }
            end += Character.charCount(c);
        }
        return end;
    }

    private int endOfDigits(int from) {
        int end = from;
        while (isDigit(end)) {
            end++;
        }
        return end;
    }

    private boolean isDigit(int index) {
        return charAt(index) >= '0' && charAt(index) <= '9';
    }

    private char charAt(int index) {
        return index < sql.length() ? sql.charAt(index) : ' ';
    }
}

package io.rowsieve.predicate.internal.sql;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts predicate text into tokens, on demand, and keeps the parser's place. */
final class SqlTokens {
    /** In the order of the groups of {@link #TOKEN}. */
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

    /** Pasted and saved text brings no-break spaces and byte-order marks. */
    private static final String BLANKS = "(?:[\\p{javaWhitespace}\\p{javaSpaceChar}\\x{FEFF}]++|--[^\\r\\n]*+)*+";

    private static final String WORD_PART = "[$\\p{javaUnicodeIdentifierPart}&&[^\\p{javaIdentifierIgnorable}]]";

    /** Every repetition is possessive, so that matching neither recurses nor goes back, however long the token. */
    private static final Pattern TOKEN = Pattern.compile(BLANKS + "(?:"
            + "([_\\p{L}]" + WORD_PART + "*+)"
            + "|(\"(?:[^\"]++|\"\")*+\")"
            + "|((?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?+)(?!" + WORD_PART + ")"
            + "|('(?:[^']++|'')*+')"
            + "|(<=>|<>|[<>!=]=|[,()=<>+;#-]|\\.(?!\\d))"
            + "|(\\z))?");

    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final int QUOTED_IN_ERRORS = 30;

    private final String sql;
    private final Matcher matcher;
    private Token next;

    SqlTokens(String sql) {
        this.sql = sql;
        matcher = TOKEN.matcher(sql);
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
        matcher.region(from, sql.length()).lookingAt();
        for (int group = 1; group <= KINDS.size(); group++) {
            String text = matcher.group(group);
            if (text != null) {
                Kind kind = KINDS.get(group - 1);
                boolean quoted = kind == Kind.TEXT || kind == Kind.QUOTED_NAME;
                return new Token(kind, quoted ? unquoted(text) : text, matcher.start(group), matcher.end());
            }
        }
        char first = sql.charAt(matcher.end());
        if (first == '\'' || first == '"') {
            throw error(matcher.end(), "the quote is never closed");
        }
        boolean number = first == '.' || (first >= '0' && first <= '9');
        throw error(matcher.end(), number ? "malformed number" : "unexpected character");
    }

    private static String unquoted(String text) {
        String quote = text.substring(0, 1);
        return text.substring(1, text.length() - 1).replace(quote + quote, quote);
    }
}

package io.rowsieve.cli.output;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers and untrusted text as people read them, the same in every locale. */
public final class Text {
    private static final int LONGEST_QUOTE = 80;
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Text() {}

    public static String count(long value) {
        StringBuilder digits = new StringBuilder(Long.toUnsignedString(value));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** A count with its noun, as in "1 key" and "2 keys". */
    public static String count(long value, String noun) {
        return count(value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String percent(double share) {
        BigDecimal percent = new BigDecimal(share * 100, THREE_DIGITS).stripTrailingZeros();
        return (percent.scale() < 0
                        ? percent.toPlainString()
                        : percent.toString().toLowerCase(Locale.ROOT)) + "%";
    }

    /** Quotes a line or an argument in a message, cut short if it is long. */
    public static String quote(String text) {
        boolean fits = text.codePointCount(0, text.length()) <= LONGEST_QUOTE;
        return "'" + (fits ? text : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "...") + "'";
    }

    /** Spells out the characters that would move the cursor, drive the terminal, or not show at all. */
    public static String escape(String text) {
        StringBuilder escaped = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            switch (c) {
                case '\n' -> escaped.append("\\n");
                case '\r' -> escaped.append("\\r");
                case '\t' -> escaped.append("\\t");
                default -> escaped.append(isHidden(c) ? String.format("\\u%04x", c) : Character.toString(c));
            }
        });
        return escaped.toString();
    }

    /** The terminal cells that escaped text takes. */
    static int width(String text) {
        return text.codePoints().map(Text::width).sum();
    }

    private static int width(int c) {
        if (Character.getType(c) == Character.NON_SPACING_MARK) {
            return 0;
        }
        boolean wide = (c >= 0x2E80 && c <= 0xA4CF) // CJK
                || (c >= 0xAC00 && c <= 0xD7A3) // Hangul
                || (c >= 0xFF01 && c <= 0xFF60) // full-width forms
                || (c >= 0x1F300 && c <= 0x3FFFD); // emoji and rare CJK
        return wide ? 2 : 1;
    }

    static boolean isHidden(int c) {
        int type = Character.getType(c);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }
}

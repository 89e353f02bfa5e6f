package io.rowsieve.cli.keys;

import io.rowsieve.cli.keys.KeyColumn.BadKey;
import io.rowsieve.cli.output.Choices;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers as programs and spreadsheets write them, and refuses those that can be read in two ways. */
final class Numbers {
    enum DecimalMark {
        POINT('.', ','),
        COMMA(',', '.');

        private final char mark;
        private final char groupMark;
        private final Pattern grouped;

        DecimalMark(char mark, char groupMark) {
            this.mark = mark;
            this.groupMark = groupMark;
            this.grouped = Pattern.compile("[+-]?[1-9]\\d{0,2}([" + groupMark + "]\\d{3}){1,99}([" + mark + "]\\d*)?");
        }

        /** Whether the text is a number in which the other mark groups thousands. */
        boolean readsAsGrouped(String text) {
            return grouped.matcher(text).matches();
        }
    }

    static final Pattern WITH_DECIMAL_COMMA = Pattern.compile("[+-]?\\d[\\d.]*+,\\d++([eE][+-]?\\d++)?");

    /** Stricter than Java's own parser, which takes {@code 12d} and {@code 0x1p3}. */
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private static final Pattern INFINITY = Pattern.compile("[+-]?inf(inity)?", Pattern.CASE_INSENSITIVE);
    private static final Pattern ZERO_FRACTION = Pattern.compile("([+-]?\\d++)\\.0*+");

    private static final int SAFE_DIGITS = 18;

    /** A spreadsheet keeps 15 digits, and a double little more. */
    private static final long FIRST_INEXACT = 1_000_000_000_000_000L;

    private final @Nullable DecimalMark stated;
    private final boolean digitsAreExact;

    /** Spreadsheets separate fields by semicolons where the comma is the decimal mark. */
    private final boolean pointIsInDoubt;

    Numbers(KeyOptions options, boolean betweenSemicolons) {
        this.stated = options.decimalMark;
        this.digitsAreExact = options.asIs;
        this.pointIsInDoubt = betweenSemicolons;
    }

    long whole(String text, long min, long max, String type) throws BadKey {
        long value = fewDigits(text);
        return value >= 0 && value <= max ? value : anyWhole(text, min, max, type);
    }

    /** The usual key, in one pass: its value if it has only digits, and too few to overflow. Otherwise -1. */
    private static long fewDigits(String text) {
        if (text.isEmpty() || text.length() > SAFE_DIGITS) {
            return -1;
        }
        long value = 0;
        for (int at = 0; at < text.length(); at++) {
            int digit = text.charAt(at) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = 10 * value + digit;
        }
        return value;
    }

    private long anyWhole(String text, long min, long max, String type) throws BadKey {
        String plain = withPointOnly(text);
        if (isDigits(plain)) {
            return inRange(plain, min, max, type);
        }
        requirePointIsDecimal(text);
        Matcher zeroFraction = ZERO_FRACTION.matcher(plain);
        if (zeroFraction.matches()) {
            long value = inRange(zeroFraction.group(1), min, max, type);
            if (!digitsAreExact && (value >= FIRST_INEXACT || value <= -FIRST_INEXACT)) {
                throw new BadKey("was saved as a floating-point number, which may have changed its last digits:"
                        + " export the column as text, or add --as-is if they are right");
            }
            return value;
        } else if (DECIMAL.matcher(plain).matches() && (plain.contains("e") || plain.contains("E"))) {
            throw new BadKey("has an exponent, so it may have lost digits: export the column with all its digits");
        }
        throw new BadKey("is not " + type + ": expected a whole number in digits" + adviceOnComma(text));
    }

    /** Parses at the key's own precision: going through a double would round a float twice. */
    double real(String text, boolean single) throws BadKey {
        if (pointIsInDoubt) {
            requirePointIsDecimal(text);
        }
        String plain = withPointOnly(text);
        String type = single ? "a float" : "a double";
        if (DECIMAL.matcher(plain).matches()) {
            double value = single ? Float.parseFloat(plain) : Double.parseDouble(plain);
            if (Double.isInfinite(value)) {
                throw new BadKey("is outside the range of " + type);
            }
            return value;
        } else if (INFINITY.matcher(text).matches()) {
            return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        } else if (text.equalsIgnoreCase("nan")) {
            return Double.NaN;
        }
        throw new BadKey("is not " + type + ": expected a number like -1234.5 or 1.2e3" + adviceOnComma(text));
    }

    private void requirePointIsDecimal(String text) throws BadKey {
        if (stated == null && DecimalMark.COMMA.readsAsGrouped(text)) {
            throw new BadKey("may have thousands or a fraction: add --decimal-mark comma if a point groups thousands,"
                    + " or else --decimal-mark point");
        }
    }

    private String withPointOnly(String text) throws BadKey {
        if (stated == null) {
            return text;
        } else if (text.indexOf(stated.groupMark) >= 0 && !stated.readsAsGrouped(text)) {
            throw new BadKey("is not a number under --decimal-mark " + Choices.name(stated));
        }
        return text.replace(String.valueOf(stated.groupMark), "").replace(stated.mark, '.');
    }

    private String adviceOnComma(String text) {
        if (stated != null) {
            return "";
        }
        return (DecimalMark.POINT.readsAsGrouped(text) ? "; if a comma groups thousands, add --decimal-mark point" : "")
                + (WITH_DECIMAL_COMMA.matcher(text).matches() ? "; for a decimal comma, add --decimal-mark comma" : "");
    }

    /** Java's own parser also takes the digits of other scripts. */
    private static boolean isDigits(String text) {
        int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        boolean digits = at < text.length();
        for (; at < text.length(); at++) {
            digits &= text.charAt(at) >= '0' && text.charAt(at) <= '9';
        }
        return digits;
    }

    private static long inRange(String digits, long min, long max, String type) throws BadKey {
        try {
            long value = Long.parseLong(digits);
            if (value >= min && value <= max) {
                return value;
            }
        } catch (NumberFormatException beyondLong) {
            // That is outside the range too.
        }
        throw new BadKey("is outside the range of " + type + ", " + min + " to " + max);
    }
}

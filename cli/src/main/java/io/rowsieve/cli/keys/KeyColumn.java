package io.rowsieve.cli.keys;

import io.rowsieve.KeyPacker;
import io.rowsieve.Keys;
import io.rowsieve.cli.files.TextFile;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Parses lines or fields into a reused column of one type. */
abstract class KeyColumn {
    /** Says what is wrong with an entry, as the end of a sentence that opens with its text. */
    static final class BadKey extends Exception {
        private static final long serialVersionUID = 1L;

        BadKey(String problem) {
            super(problem);
        }
    }

    /** Stricter than Java's own parser, which takes {@code 12d} and {@code 0x1p3}. */
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private static final Pattern INFINITY = Pattern.compile("[+-]?inf(inity)?", Pattern.CASE_INSENSITIVE);

    abstract void parse(TextFile entry, int row) throws BadKey;

    abstract Keys keys(int rows);

    private static long wholeNumber(TextFile entry, long min, long max, String type) throws BadKey {
        entry.trim();
        String text = entry.text();
        // Java's own parser also takes the digits of other scripts.
        int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        boolean digits = at < text.length();
        for (; at < text.length(); at++) {
            digits &= text.charAt(at) >= '0' && text.charAt(at) <= '9';
        }
        if (!digits) {
            throw new BadKey("is not " + type + ": expected digits only, after an optional sign");
        }
        try {
            long value = Long.parseLong(text);
            if (value >= min && value <= max) {
                return value;
            }
        } catch (NumberFormatException beyondLong) {
            // That is outside the range too.
        }
        throw new BadKey("is outside the range of " + type + ", " + min + " to " + max);
    }

    /** Parses at the key's own precision: going through a double would round a float twice. */
    private static double realNumber(TextFile entry, boolean single) throws BadKey {
        entry.trim();
        String text = entry.text();
        String type = single ? "a float" : "a double";
        if (DECIMAL.matcher(text).matches()) {
            double value = single ? Float.parseFloat(text) : Double.parseDouble(text);
            if (Double.isInfinite(value)) {
                throw new BadKey("is outside the range of " + type);
            }
            return value;
        } else if (INFINITY.matcher(text).matches()) {
            return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        } else if (text.equalsIgnoreCase("nan")) {
            return Double.NaN;
        }
        throw new BadKey("is not " + type + ": expected a number like -1234.5 or 1.2e3");
    }

    static final class Ints extends KeyColumn {
        private final int[] values;

        Ints(int capacity) {
            values = new int[capacity];
        }

        @Override
        void parse(TextFile entry, int row) throws BadKey {
            values[row] = (int) wholeNumber(entry, Integer.MIN_VALUE, Integer.MAX_VALUE, "an int");
        }

        @Override
        Keys keys(int rows) {
            return Keys.ints(values).slice(0, rows);
        }
    }

    static final class Longs extends KeyColumn {
        private final long[] values;

        Longs(int capacity) {
            values = new long[capacity];
        }

        @Override
        void parse(TextFile entry, int row) throws BadKey {
            values[row] = wholeNumber(entry, Long.MIN_VALUE, Long.MAX_VALUE, "a long");
        }

        @Override
        Keys keys(int rows) {
            return Keys.longs(values).slice(0, rows);
        }
    }

    static final class Floats extends KeyColumn {
        private final float[] values;

        Floats(int capacity) {
            values = new float[capacity];
        }

        @Override
        void parse(TextFile entry, int row) throws BadKey {
            values[row] = (float) realNumber(entry, true);
        }

        @Override
        Keys keys(int rows) {
            return Keys.floats(values).slice(0, rows);
        }
    }

    static final class Doubles extends KeyColumn {
        private final double[] values;

        Doubles(int capacity) {
            values = new double[capacity];
        }

        @Override
        void parse(TextFile entry, int row) throws BadKey {
            values[row] = realNumber(entry, false);
        }

        @Override
        Keys keys(int rows) {
            return Keys.doubles(values).slice(0, rows);
        }
    }

    /** Rows come in order, and a batch starts at row 0. */
    abstract static class Packed extends KeyColumn {
        private final KeyPacker packer = new KeyPacker();

        final KeyPacker packerAt(int row) {
            if (row == 0) {
                packer.clear();
            }
            return packer;
        }

        @Override
        final Keys keys(int rows) {
            return packer.keys().slice(0, rows);
        }
    }

    static final class Strings extends Packed {
        @Override
        void parse(TextFile entry, int row) {
            entry.requireText();
            packerAt(row).addString(entry.text());
        }
    }

    static final class Hex extends Packed {
        @Override
        void parse(TextFile entry, int row) throws BadKey {
            entry.trim();
            String text = entry.text();
            int prefix = text.regionMatches(true, 0, "0x", 0, 2) ? 2 : 0;
            try {
                packerAt(row).addBytes(HexFormat.of().parseHex(text.substring(prefix)));
            } catch (IllegalArgumentException e) {
                throw new BadKey("is not hex: expected two of 0-9 and a-f for each byte");
            }
        }
    }
}

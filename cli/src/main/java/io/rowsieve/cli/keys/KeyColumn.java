package io.rowsieve.cli.keys;

import io.rowsieve.KeyPacker;
import io.rowsieve.Keys;
import java.util.HexFormat;

/** Parses lines or fields into a reused column of one type. */
abstract class KeyColumn {
    /** Says what is wrong with an entry, as the end of a sentence that opens with its text. */
    static final class BadKey extends Exception {
        private static final long serialVersionUID = 1L;

        BadKey(String problem) {
            super(problem);
        }
    }

    abstract void parse(String text, int row) throws BadKey;

    abstract Keys keys(int rows);

    static final class Ints extends KeyColumn {
        private final int[] values;
        private final Numbers numbers;

        Ints(int capacity, Numbers numbers) {
            this.numbers = numbers;
            this.values = new int[capacity];
        }

        @Override
        void parse(String text, int row) throws BadKey {
            values[row] = (int) numbers.whole(text, Integer.MIN_VALUE, Integer.MAX_VALUE, "an int");
        }

        @Override
        Keys keys(int rows) {
            return Keys.ints(values).slice(0, rows);
        }
    }

    static final class Longs extends KeyColumn {
        private final long[] values;
        private final Numbers numbers;

        Longs(int capacity, Numbers numbers) {
            this.numbers = numbers;
            this.values = new long[capacity];
        }

        @Override
        void parse(String text, int row) throws BadKey {
            values[row] = numbers.whole(text, Long.MIN_VALUE, Long.MAX_VALUE, "a long");
        }

        @Override
        Keys keys(int rows) {
            return Keys.longs(values).slice(0, rows);
        }
    }

    static final class Floats extends KeyColumn {
        private final float[] values;
        private final Numbers numbers;

        Floats(int capacity, Numbers numbers) {
            this.numbers = numbers;
            this.values = new float[capacity];
        }

        @Override
        void parse(String text, int row) throws BadKey {
            values[row] = (float) numbers.real(text, /* single= */ true);
        }

        @Override
        Keys keys(int rows) {
            return Keys.floats(values).slice(0, rows);
        }
    }

    static final class Doubles extends KeyColumn {
        private final double[] values;
        private final Numbers numbers;

        Doubles(int capacity, Numbers numbers) {
            this.numbers = numbers;
            this.values = new double[capacity];
        }

        @Override
        void parse(String text, int row) throws BadKey {
            values[row] = numbers.real(text, /* single= */ false);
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
        void parse(String text, int row) {
            packerAt(row).addString(text);
        }
    }

    static final class Hex extends Packed {
        @Override
        void parse(String text, int row) throws BadKey {
            int prefix = text.regionMatches(true, 0, "0x", 0, 2) ? 2 : 0;
            try {
                packerAt(row).addBytes(HexFormat.of().parseHex(text.substring(prefix)));
            } catch (IllegalArgumentException e) {
                throw new BadKey("is not hex: expected two of 0-9 and a-f for each byte");
            }
        }
    }
}

package io.rowsieve.predicate.internal.value;

import java.util.Arrays;

/**
 * The values of a {@code char(n)} column, which indexes hold padded with spaces. Some engines compare them padded, and
 * others trimmed. The orders differ at bytes below the space: {@code "a"} is below {@code "a\t"} only when trimmed.
 */
public final class PaddedText {
    private PaddedText() {}

    /** Pads UTF-8 to a number of code points. */
    public static byte[] pad(byte[] text, int length) {
        int end = trimmedLength(text);
        int codePoints = 0;
        for (int i = 0; i < end; i++) {
            codePoints += (text[i] & 0xC0) == 0x80 ? 0 : 1;
        }
        byte[] padded = Arrays.copyOf(text, end + Math.max(0, length - codePoints));
        Arrays.fill(padded, end, padded.length, (byte) ' ');
        return padded;
    }

    /** Takes the padding off. That is also a limit below every padded value which some engine puts above this one. */
    public static byte[] trim(byte[] padded) {
        return Arrays.copyOf(padded, trimmedLength(padded));
    }

    /** A limit that is above every padded value which some engine puts below the given one. */
    public static byte[] upperLimit(byte[] padded) {
        for (int i = 0; i < padded.length; i++) {
            if (padded[i] >= 0 && padded[i] < ' ') {
                byte[] limit = Arrays.copyOf(padded, i + 1);
                limit[i] = ' ' + 1;
                return limit;
            }
        }
        return padded;
    }

    private static int trimmedLength(byte[] text) {
        int end = text.length;
        while (end > 0 && text[end - 1] == ' ') {
            end--;
        }
        return end;
    }
}

package io.rowsieve.tests.join;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** Probes a join filter's bytes as docs/join-format.md says to, with none of the product's code. */
public final class SpecifiedFilter {
    static final long[] FACTORS = {
        0xE220A8397B1DCDAFL, 0x6E789E6AA1B965F5L, 0x06C45D188009454FL, 0xF88BB8A8724C81EDL,
        0x1B39896A51A8749BL, 0x53CB9F0C747EA2EBL, 0x2C829ABE1F4532E1L, 0xC584133AC916AB3DL
    };

    private static final int COLUMNS_AT = 44;

    private final ByteBuffer bytes;
    private final int wordsAt;

    SpecifiedFilter(byte[] serialized) {
        bytes = ByteBuffer.wrap(serialized).order(LITTLE_ENDIAN);
        wordsAt = (COLUMNS_AT + 3 * bytes.get(11) + 63) / 64 * 64;
        assertEquals("RSJF", new String(serialized, 0, 4, US_ASCII));
        assertEquals(checksumOf(serialized), bytes.getInt(4));
        assertEquals(2, bytes.get(8));
        assertEquals(wordsAt + 8 * (bytes.getInt(12) + bytes.getInt(40)), serialized.length);
    }

    /** Makes the checksum right, so that a change to the bytes reaches the checks behind it. */
    public static byte[] resealed(byte[] serialized) {
        ByteBuffer.wrap(serialized).order(LITTLE_ENDIAN).putInt(4, checksumOf(serialized));
        return serialized;
    }

    /** Each column's value is a number, a BigInteger, bytes or null. */
    boolean mightContain(List<Object> key) {
        if (key.size() == 1 && key.get(0) == null) {
            return (bytes.get(10) & 1) != 0;
        }
        long code = 0;
        for (int column = 0; column < key.size(); column++) {
            if (bytes.get(9) == 0 || (key.get(column) == null && (bytes.get(COLUMNS_AT + 3 * column + 2) & 1) == 0)) {
                return false;
            }
            code = column == 0 ? codeOf(key.get(0)) : chain(code, codeOf(key.get(column)));
        }
        long min = bytes.getLong(24);
        long max = bytes.getLong(32);
        boolean bounded = (bytes.get(10) & 2) != 0;
        if (bounded && key.get(0) instanceof BigInteger wide && wide.bitLength() > 63) {
            return false;
        }
        // Bounds are optional to a reader, and ours passes over those that span half of all longs.
        if (bounded && max - min >= 0 && (code < min || code > max)) {
            return false;
        }
        if (bytes.get(9) == 1) {
            return (word((code >> 6) - (min >> 6)) >>> (code & 63) & 1) != 0;
        }
        if (bytes.get(9) == 4) {
            return setHolds(key, code, bounded);
        }
        int n = Integer.numberOfTrailingZeros(bytes.getInt(12));
        long hash = spread(code);
        long word = word(hash >>> (48 - n) & ((1L << n) - 1));
        return IntStream.range(0, 4).allMatch(q -> (word >>> (16L * q + (hash >>> (48 + 4 * q) & 15)) & 1) != 0);
    }

    private boolean setHolds(List<Object> key, long code, boolean bounded) {
        int count = bytes.getInt(wordsAt);
        int n = 0;
        while (2 << n < count) {
            n++;
        }
        long hash = spread(code);
        long word = word(1 + (hash >>> (48 - n) & ((1L << n) - 1)));
        int bit = 63 - (int) (hash >>> (word & 63) & 31);
        int entry = (int) (word >>> 8 & 0xffffff) + Long.bitCount(word >>> 32 & ((1L << (bit - 32)) - 1));
        IntStream entries = (word & 64) != 0
                ? IntStream.range(count - bytes.getInt(wordsAt + 4), count)
                : IntStream.of(entry).filter(own -> (word >>> bit & 1) != 0);
        int codesAt = 1 + (1 << n);
        boolean codesAreKeys = key.size() == 1 && (bounded || bytes.get(COLUMNS_AT) % 2 == 1);
        return entries.anyMatch(
                at -> word(codesAt + at) == code && (codesAreKeys || valuesAre(key, at, count, codesAt + count)));
    }

    private boolean valuesAre(List<Object> key, int entry, int count, int firstWord) {
        int at = firstWord;
        boolean same = true;
        for (int column = 0; column < key.size(); column++) {
            long head = word(at++);
            long low = word(at + entry);
            at += count;
            long high = (head & 1) == 0 ? low >> 63 : word(at + entry);
            at += (head & 1) == 0 ? 0 : count;
            boolean isNull = (head & 2) != 0 && bytes.get(wordsAt + 8 * at + entry) == 1;
            at += (head & 2) == 0 ? 0 : (count + 7) / 8;
            int textAt = wordsAt + 8 * at;
            at += bytes.get(COLUMNS_AT + 3 * column) == 2 ? (int) ((head >>> 32) + 64 + 7) / 8 : 0;
            Object value = key.get(column);
            if (value == null || isNull) {
                same &= value == null && isNull;
            } else if (value instanceof byte[] string) {
                same &= bytes.slice(textAt + (int) (low >>> 32), (int) low).equals(ByteBuffer.wrap(string));
            } else if (value instanceof BigInteger wide) {
                same &= low == wide.longValue() && high == wide.shiftRight(64).longValue();
            } else {
                same &= low == codeOf(value) && high == low >> 63;
            }
        }
        return same;
    }

    private long word(long index) {
        return bytes.getLong(wordsAt + 8 * (int) index);
    }

    static long codeOf(Object value) {
        if (value == null) {
            return 0x5851F42D4C957F2DL;
        } else if (value instanceof byte[] string) {
            return codeOfBytes(string);
        } else if (value instanceof Float || value instanceof Double) {
            double number = ((Number) value).doubleValue();
            return Double.isNaN(number) ? 0x7FF8000000000000L : number == 0 ? 0 : Double.doubleToRawLongBits(number);
        } else if (value instanceof BigInteger wide && wide.bitLength() > 63) {
            return chain(chain(1, wide.shiftRight(64).longValue()), wide.longValue());
        }
        return ((Number) value).longValue();
    }

    private static long codeOfBytes(byte[] string) {
        ByteBuffer padded = ByteBuffer.wrap(Arrays.copyOf(string, Math.max(1, (string.length + 63) / 64) * 64))
                .order(LITTLE_ENDIAN);
        long code = string.length;
        while (padded.hasRemaining()) {
            long sum = 0;
            for (long factor : FACTORS) {
                long word = padded.getLong();
                sum += (word ^ word >>> 29) * factor;
            }
            code = chain(code, sum);
        }
        return code;
    }

    static long chain(long a, long b) {
        return spread(a) + b;
    }

    static long spread(long code) {
        long p = code + 0x9E3779B97F4A7C15L;
        long q = (p ^ p >>> 30) * 0xBF58476D1CE4E5B9L;
        return (q ^ q >>> 27) * 0x94D049BB133111EBL;
    }

    private static int checksumOf(byte[] serialized) {
        CRC32 crc = new CRC32();
        crc.update(serialized, 8, serialized.length - 8);
        return (int) crc.getValue();
    }
}

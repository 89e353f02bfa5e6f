package io.rowsieve.tests.support;

import io.rowsieve.Memory;
import java.math.BigInteger;

/** Lays out integers of any width. */
public final class Decimals {
    private Decimals() {}

    /** Returns the numbers in two's complement, each of so many bytes. */
    public static Memory littleEndian(int width, BigInteger... numbers) {
        byte[] bytes = new byte[numbers.length * width];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = numbers[at / width].shiftRight(at % width * 8).byteValue();
        }
        return Memory.wrap(bytes);
    }
}

package io.rowsieve.cli.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.Keys;
import io.rowsieve.cli.output.Output;
import java.util.Arrays;

/** The byte strings of one batch, end to end. Setting row 0 starts the next batch. */
public final class ByteStrings {
    private final int[] offsets;
    private byte[] data = new byte[1 << 16];

    ByteStrings(int capacity) {
        offsets = new int[capacity + 1];
    }

    void set(int row, byte[] source, int start, int end) {
        int at = offsets[row];
        offsets[row + 1] = at + end - start;
        if (offsets[row + 1] > data.length) {
            data = Arrays.copyOf(data, Math.max(2 * data.length, offsets[row + 1]));
        }
        System.arraycopy(source, start, data, at, end - start);
    }

    int byteSize(int rows) {
        return offsets[rows];
    }

    Keys keys(int rows) {
        return Keys.binary(Arrays.copyOf(offsets, rows + 1), data);
    }

    public String text(int row) {
        return new String(data, offsets[row], offsets[row + 1] - offsets[row], UTF_8);
    }

    public void write(int row, Output out) {
        out.write(data, offsets[row], offsets[row + 1] - offsets[row]);
    }
}

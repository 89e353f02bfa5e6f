package io.rowsieve.tests.support;

import io.rowsieve.Keys;
import io.rowsieve.Memory;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Lays strings out without offsets, in row order or scattered. Beneath a null row lies what no one may follow. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
record StringLayouts(Random random, Function<byte[], Memory> memory) {
    Keys views(Object[] values, boolean[] valid) {
        ByteBuffer views = noise(16 * values.length);
        List<ByteArrayOutputStream> buffers = new ArrayList<>(List.of(new ByteArrayOutputStream()));
        int bufferBytes = random.nextBoolean() ? 1 << 20 : 1000;
        for (int row : anyOrder(valid)) {
            byte[] key = (byte[]) values[row];
            views.position(16 * row).putInt(key.length);
            if (key.length <= 12) {
                views.put(key);
                continue;
            }
            if (buffers.get(buffers.size() - 1).size() > bufferBytes) {
                buffers.add(new ByteArrayOutputStream());
            }
            ByteArrayOutputStream buffer = buffers.get(buffers.size() - 1);
            views.put(key, 0, 4).putInt(buffers.size() - 1).putInt(buffer.size());
            buffer.writeBytes(key);
        }
        // A mapped file for each would take too long.
        Function<byte[], Memory> bufferMemory = buffers.size() > 3 ? Memory::wrap : memory;
        return Keys.views(
                memory.apply(views.array()),
                buffers.stream()
                        .map(ByteArrayOutputStream::toByteArray)
                        .map(bufferMemory)
                        .toArray(Memory[]::new));
    }

    Keys ranges(Object[] values, boolean[] valid) {
        int[] starts = random.ints(values.length).toArray();
        int[] lengths = random.ints(values.length).toArray();
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        List<Integer> rows = anyOrder(valid);
        for (int row : rows) {
            data.writeBytes(new byte[random.nextInt(2)]);
            starts[row] = data.size();
            lengths[row] = ((byte[]) values[row]).length;
            data.writeBytes((byte[]) values[row]);
        }
        byte[] shared = data.toByteArray();
        if (random.nextBoolean()) {
            return random.nextBoolean()
                    ? Keys.ranges(starts, lengths, memory.apply(shared))
                    : Keys.ranges(ints(starts), ints(lengths), memory.apply(shared));
        }
        byte[][] arrays = new byte[values.length][];
        for (int row : rows) {
            boolean ownArray = random.nextInt(4) == 0;
            arrays[row] = lengths[row] == 0 ? null : ownArray ? (byte[]) values[row] : shared;
            starts[row] = ownArray ? 0 : starts[row];
        }
        return Keys.ranges(starts, lengths, arrays);
    }

    /** Of keys of 16 bytes. */
    Keys uuids(Object[] values) {
        ByteBuffer numbers = noise(16 * values.length);
        for (Object value : values) {
            ByteBuffer bytes = ByteBuffer.wrap((byte[]) value);
            numbers.putLong(bytes.getLong(8)).putLong(bytes.getLong(0));
        }
        return Keys.uuids(memory.apply(numbers.array()));
    }

    private List<Integer> anyOrder(boolean[] valid) {
        List<Integer> rows = new ArrayList<>(IntStream.range(0, valid.length)
                .filter(row -> valid[row])
                .boxed()
                .toList());
        if (random.nextInt(3) == 0) {
            Collections.shuffle(rows, random);
        }
        return rows;
    }

    private Memory ints(int[] values) {
        ByteBuffer bytes = noise(4 * values.length);
        Arrays.stream(values).forEach(bytes::putInt);
        return memory.apply(bytes.array());
    }

    private ByteBuffer noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}

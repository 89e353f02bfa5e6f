package io.rowsieve.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.Keys;
import io.rowsieve.Memory;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Makes random values of one kind, and lays values out as {@link Keys} in a randomly chosen way: arrays or memory,
 * sliced or whole, plain, dictionary-coded or in runs. Null values become null rows with noise beneath them.
 */
public final class Columns {
    private static final int[] WIDTHS = {1, 2, 3, 4, 5, 7, 8, 9, 12, 16, 17, 31, 32, 33, 64, 100};

    private final KeyKind kind;
    private final Random random;
    private final MemoryScope scope;
    private final MemoryKind memoryKind;
    private final int width;

    public Columns(KeyKind kind, MemoryKind memoryKind, MemoryScope scope, Random random) {
        this.kind = kind;
        this.random = random;
        this.scope = scope;
        this.memoryKind = memoryKind;
        this.width = WIDTHS[random.nextInt(WIDTHS.length)];
    }

    /** Returns one of the choices. */
    public static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Returns values with some duplicates, and sometimes with nulls. */
    public Object[] values(int size) {
        return valuesAmong(new Object[0], size);
    }

    /** Returns values of which none, some or all are drawn from {@code known}. */
    public Object[] valuesAmong(Object[] known, int size) {
        boolean[] present = random.nextInt(3) == 0 ? RandomRows.of(random, size) : RandomRows.all(size);
        boolean[] reused = RandomRows.of(random, size);
        boolean inRuns = random.nextInt(6) == 0;
        Object[] values = new Object[size];
        for (int row = 0; row < size; row++) {
            if (!present[row]) {
                continue;
            }
            if (row > 0 && inRuns && random.nextInt(8) > 0) {
                values[row] = values[row - 1];
            } else if (reused[row] && known.length > 0) {
                values[row] = known[random.nextInt(known.length)];
            } else if (row > 0 && random.nextInt(10) == 0) {
                values[row] = values[row - 1 - random.nextInt(Math.min(row, 8))];
            }
            if (values[row] == null) {
                values[row] = kind.next(random, width);
            }
        }
        return values;
    }

    /** Returns a column that holds the values. */
    public Keys keys(Object[] values) {
        return switch (random.nextInt(8)) {
            case 0, 1 -> dictionary(values);
            case 2 -> maybeSliced(values, this::runs);
            default -> maybeSliced(values, this::plain);
        };
    }

    /** Returns a dictionary-coded column. A null is a null id or the id of a null entry. */
    public Keys dictionary(Object[] values) {
        // By identity, since equals() would join NaNs that Parquet tells apart.
        IdentityHashMap<Object, Integer> idOf = new IdentityHashMap<>();
        Object[] used = Arrays.stream(values)
                .filter(value -> idOf.put(value, 0) == null)
                .toArray();
        Object[] entries = Arrays.copyOf(used, used.length + unusedEntries(values.length));
        for (int id = used.length; id < entries.length; id++) {
            entries[id] = used[id % used.length];
        }
        Collections.shuffle(Arrays.asList(entries), random);
        for (int id = 0; id < entries.length; id++) {
            idOf.put(entries[id], id);
        }

        Object[] ids = new Object[values.length];
        Arrays.setAll(ids, row -> values[row] == null && random.nextBoolean() ? null : idOf.get(values[row]));
        KeyKind idKind = entries.length <= 256 ? KeyKind.UINT8 : KeyKind.INT16;
        Columns idColumns = new Columns(
                random.nextBoolean() || entries.length > 1 << 15 ? KeyKind.INT : idKind, memoryKind, scope, random);
        Keys entryKeys = maybeSliced(entries, this::plain);
        return idColumns.maybeSliced(ids, padded -> Keys.dictionary(idColumns.plain(padded), entryKeys));
    }

    @SuppressWarnings("ReferenceEquality") // As for a dictionary.
    private Keys runs(Object[] values) {
        Object[] ends = IntStream.rangeClosed(1, values.length)
                .filter(end -> end == values.length || values[end] != values[end - 1])
                .boxed()
                .toArray();
        Object[] runValues =
                Arrays.stream(ends).map(end -> values[(Integer) end - 1]).toArray();
        Columns endColumns = new Columns(KeyKind.INT, memoryKind, scope, random);
        return Keys.runs(endColumns.maybeSliced(ends, endColumns::plain), maybeSliced(runValues, this::plain));
    }

    /** A dictionary that is large for its batch is read in another way. */
    private int unusedEntries(int rows) {
        return random.nextInt(3) == 0 ? 2 * rows : 0;
    }

    private Keys maybeSliced(Object[] values, Function<Object[], Keys> layout) {
        if (random.nextInt(3) > 0 || values.length == 0) {
            return layout.apply(values);
        }
        int before = random.nextInt(70);
        Object[] padded = new Object[before + values.length + random.nextInt(9)];
        Arrays.setAll(padded, row -> values[random.nextInt(values.length)]);
        System.arraycopy(values, 0, padded, before, values.length);
        int firstCut = random.nextInt(before + 1);
        return layout.apply(padded).slice(firstCut, padded.length - firstCut).slice(before - firstCut, values.length);
    }

    private Keys plain(Object[] values) {
        if (kind == KeyKind.STRING && random.nextBoolean()) {
            return Keys.copyOf(Arrays.stream(values)
                    .map(value -> value == null ? null : new String((byte[]) value, UTF_8))
                    .toArray(String[]::new));
        }
        if (kind == KeyKind.BINARY && random.nextInt(4) == 0) {
            return Keys.copyOf(Arrays.copyOf(values, values.length, byte[][].class));
        }
        Object[] filled = values.clone();
        boolean[] valid = new boolean[values.length];
        boolean anyNull = false;
        for (int row = 0; row < values.length; row++) {
            valid[row] = values[row] != null;
            if (!valid[row]) {
                filled[row] = kind.next(random, width);
                anyNull = true;
            }
        }
        Keys keys = withoutNulls(filled, valid);
        if (!anyNull && random.nextInt(4) > 0) {
            return keys;
        }
        if (random.nextInt(3) == 0) {
            return withNullFlags(keys, valid);
        }
        int bitOffset = random.nextBoolean() ? 0 : random.nextInt(130);
        Memory bitmap = memory(RandomRows.bitmap(valid, bitOffset, random));
        return keys.withValidity(bitmap, bitOffset);
    }

    private Keys withNullFlags(Keys keys, boolean[] valid) {
        boolean[] isNull = new boolean[valid.length];
        byte[] nullBytes = new byte[valid.length];
        for (int row = 0; row < valid.length; row++) {
            isNull[row] = !valid[row];
            nullBytes[row] = (byte) (valid[row] ? 0 : 1 << random.nextInt(8));
        }
        return random.nextBoolean() ? keys.withNulls(isNull) : keys.withNulls(memory(nullBytes));
    }

    private Keys withoutNulls(Object[] values, boolean[] valid) {
        boolean inArray = random.nextInt(3) == 0;
        StringLayouts strings = new StringLayouts(random, this::memory);
        if (inArray && kind == KeyKind.INT8) {
            return Keys.ints(packed(values, 1));
        } else if (inArray && kind == KeyKind.INT16) {
            short[] shorts = new short[values.length];
            ByteBuffer.wrap(packed(values, 2))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asShortBuffer()
                    .get(shorts);
            return Keys.ints(shorts);
        } else if (kind == KeyKind.FIXED_WIDTH && width == 16 && random.nextBoolean()) {
            return strings.uuids(values);
        } else if ((kind == KeyKind.BINARY || kind == KeyKind.STRING) && random.nextBoolean()) {
            return random.nextBoolean() ? strings.views(values, valid) : strings.ranges(values, valid);
        }
        return switch (kind) {
            case INT8, UINT8 -> Keys.narrowInts(memory(packed(values, 1)), 1, kind == KeyKind.INT8);
            case INT16, UINT16 -> Keys.narrowInts(memory(packed(values, 2)), 2, kind == KeyKind.INT16);
            case INT ->
                inArray
                        ? Keys.ints(Arrays.stream(values)
                                .mapToInt(Integer.class::cast)
                                .toArray())
                        : Keys.ints(memory(packed(values, 4)));
            case LONG ->
                inArray
                        ? Keys.longs(Arrays.stream(values)
                                .mapToLong(Long.class::cast)
                                .toArray())
                        : Keys.longs(memory(packed(values, 8)));
            case FLOAT -> inArray ? Keys.floats(floats(values)) : Keys.floats(memory(packed(values, 4)));
            case DOUBLE ->
                inArray
                        ? Keys.doubles(Arrays.stream(values)
                                .mapToDouble(Double.class::cast)
                                .toArray())
                        : Keys.doubles(memory(packed(values, 8)));
            case FIXED_WIDTH -> Keys.fixedWidth(memory(packed(values, width)), width);
            case BINARY, STRING -> variableWidth(values, inArray);
        };
    }

    private Keys variableWidth(Object[] values, boolean inArray) {
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        data.writeBytes(new byte[random.nextInt(3)]);
        Integer[] offsets = new Integer[values.length + 1];
        for (int row = 0; row < values.length; row++) {
            offsets[row] = data.size();
            data.writeBytes((byte[]) values[row]);
        }
        offsets[values.length] = data.size();
        if (inArray) {
            return Keys.binary(Arrays.stream(offsets).mapToInt(offset -> offset).toArray(), data.toByteArray());
        }
        return random.nextBoolean()
                ? Keys.binary(memory(packed(offsets, 4)), memory(data.toByteArray()))
                : Keys.largeBinary(memory(packed(offsets, 8)), memory(data.toByteArray()));
    }

    private Memory memory(byte[] content) {
        return scope.copyOf(memoryKind, content, random.nextInt(9));
    }

    private static float[] floats(Object[] values) {
        float[] floats = new float[values.length];
        for (int row = 0; row < values.length; row++) {
            floats[row] = (Float) values[row];
        }
        return floats;
    }

    private static byte[] packed(Object[] values, int byteWidth) {
        ByteBuffer packed = ByteBuffer.allocate(values.length * byteWidth).order(ByteOrder.LITTLE_ENDIAN);
        for (Object value : values) {
            if (value instanceof byte[] bytes) {
                packed.put(bytes);
            } else if (value instanceof Float number) {
                packed.putFloat(number);
            } else if (value instanceof Double number) {
                packed.putDouble(number);
            } else {
                for (int i = 0; i < byteWidth; i++) {
                    packed.put((byte) (((Number) value).longValue() >> (8 * i)));
                }
            }
        }
        return packed.array();
    }
}

package io.rowsieve.tests.batch;

import static io.rowsieve.tests.support.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.Keys;
import io.rowsieve.Memory;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Nulls that are given after a slice are read from the row that was meant, or refused. */
class SlicedNullsTest {
    private static final boolean[] FLAGS = {true, true, false, true};
    private static final Memory BYTES = Memory.wrap(new byte[] {1, 1, 0, 1});
    private static final Memory BITMAP = Memory.wrap(new byte[] {0b0100});

    private final Keys whole = Keys.ints(new int[4]);
    private final Keys slice = whole.slice(2, 2);

    @Test
    void theNullsOfTheUnslicedKeysAreRefused() {
        for (Keys keys : List.of(
                slice,
                slice.slice(0, 1),
                slice.unsigned().asLongs(),
                slice.sparkRuntimeHashed(),
                slice.withNulls(new boolean[2]),
                Keys.dictionary(slice, Keys.copyOf(new String[] {"a"})),
                Keys.ints(new int[100]).slice(90, 4).slice(2, 2))) {
            assertRefused("withNulls(isNull, offset)", () -> keys.withNulls(FLAGS));
            assertRefused("isNull.slice(", () -> keys.withNulls(BYTES));
            assertRefused("withValidity(bitmap, bitOffset)", () -> keys.withValidity(BITMAP));
        }
    }

    @Test
    void eachCallThatTheRefusalsNameIsRight() {
        for (Keys keys : List.of(
                whole.withNulls(FLAGS).slice(2, 2),
                whole.withNulls(BYTES).slice(2, 2),
                whole.withValidity(BITMAP).slice(2, 2),
                slice.withNulls(FLAGS, 2),
                slice.withNulls(BYTES.slice(2, 2)),
                slice.withValidity(BITMAP, 2),
                slice.withNulls(new boolean[] {false, true}))) {
            assertEquals(List.of(false, true), nullsOf(keys));
        }
        assertRefused("2 null flags from 1", () -> slice.withNulls(FLAGS, 3));
        assertRefused("negative", () -> slice.withNulls(FLAGS, -1));
    }

    @Test
    void theStartOfABufferTakesTheBuffersNulls() {
        Keys start = whole.slice(0, 3);
        for (Keys keys : List.of(start.withNulls(FLAGS), start.withNulls(BYTES), start.withValidity(BITMAP))) {
            assertEquals(List.of(true, true, false), nullsOf(keys));
        }
    }

    private static List<Boolean> nullsOf(Keys keys) {
        return IntStream.range(0, keys.size()).mapToObj(keys::isNull).toList();
    }
}

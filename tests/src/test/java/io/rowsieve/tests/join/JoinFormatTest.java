package io.rowsieve.tests.join;

import static io.rowsieve.tests.join.JoinFilterTest.kept;
import static io.rowsieve.tests.support.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.tests.join.JoinSamples.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Version 1 opens for good, is what every backend writes, and is refused when damaged. */
class JoinFormatTest {
    private static final String SAMPLES = "io.rowsieve.tests.join.JoinSamples#all";

    @ParameterizedTest
    @MethodSource(SAMPLES)
    void aStoredSampleHoldsItsKeys(Sample sample) throws IOException {
        Memory stored = Memory.wrap(stored(sample.name()));
        JoinFilter filter = sample.isFilter()
                ? JoinFilter.wrap(stored)
                : sample.emptyBuilder().merge(stored).build();
        assertTrue(filter.expectedFpp() < 0.01, "it would pass any key");
        assertEquals(sample.keys().size(), kept(filter, sample.keys()).length);
    }

    @ParameterizedTest
    @MethodSource(SAMPLES)
    void thisBackendWritesTheSameBytes(Sample sample) throws IOException {
        assertArrayEquals(stored(sample.name()), sample.written());
    }

    @Test
    @Tag("once")
    void everyCutAndEveryFlippedBitIsRefused() throws IOException {
        for (String name : new String[] {"empty", "bitmap", "longs", "builder"}) {
            byte[] whole = stored(name);
            for (int length = 0; length < whole.length; length++) {
                assertMalformed(Arrays.copyOf(whole, length));
            }
            assertMalformed(Arrays.copyOf(whole, whole.length + 8));
            for (int bit = 0; bit < 8 * whole.length; bit++) {
                byte[] damaged = whole.clone();
                damaged[bit / 8] ^= (byte) (1 << bit % 8);
                assertMalformed(damaged);
            }
        }
    }

    @ParameterizedTest
    @Tag("once")
    @CsvSource({
        "longs, 0, 0, does not start with RSJF",
        "longs, 8, 2, version 2",
        "longs, 9, 4, form 4",
        "longs, 9, 0, do not fit the form",
        "longs, 9, 1, words do not fit",
        "longs, 9, 3, words do not fit",
        "longs, 10, 6, flags 6",
        "longs, 10, 3, holds a null",
        "longs, 10, 0, bounds do not fit",
        "longs, 11, 65, 65 columns",
        "longs, 15, 8, limit of 1 GiB",
        "longs, 23, -1, do not fit the form",
        "longs, 39, -1, bounds do not fit",
        "longs, 40, 2, bounds do not fit",
        "longs, 40, 4, type of column 0",
        "longs, 42, 2, type of column 0",
        "strings, 41, 2, type of column 0",
        "longs, 63, 1, padding",
        "bitmap, 64, 1, not the bounds",
        "bitmap, 127, -1, not the bounds",
        "bitmap, 128, 1, not the bounds",
        "builder, 71, 127, outside the bounds"
    })
    void aRightChecksumExcusesNothing(String name, int offset, byte value, String problem) throws IOException {
        byte[] bytes = stored(name);
        bytes[offset] = value;
        Memory resealed = Memory.wrap(SpecifiedFilter.resealed(bytes));
        assertRefused(MalformedDataException.class, problem, () -> JoinFilter.wrap(resealed));
    }

    @Test
    void aBuildersListIsNoFilter() throws IOException {
        Memory list = Memory.wrap(stored("builder"));
        assertRefused(MalformedDataException.class, "merge them into a builder", () -> JoinFilter.wrap(list));
    }

    private static void assertMalformed(byte[] bytes) {
        assertThrows(MalformedDataException.class, () -> JoinFilter.wrap(Memory.wrap(bytes)));
        assertThrows(
                MalformedDataException.class,
                () -> JoinFilter.builder(Allocator.heap()).merge(Memory.wrap(bytes)));
    }

    private static byte[] stored(String name) throws IOException {
        return Files.readAllBytes(Path.of("src/test/resources/released/join-1", name + ".join"));
    }
}

package io.rowsieve.tests.deletes;

import static io.rowsieve.DeletionVector.ContainerKind.ARRAY;
import static io.rowsieve.DeletionVector.ContainerKind.BITSET;
import static io.rowsieve.DeletionVector.ContainerKind.RUN;
import static io.rowsieve.tests.support.Vectors.assertMalformed;
import static io.rowsieve.tests.support.Vectors.frame;
import static io.rowsieve.tests.support.Vectors.hex;
import static io.rowsieve.tests.support.Vectors.icebergFrame;
import static io.rowsieve.tests.support.Vectors.positions;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.DeletionVector;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.deletes.DeltaVectors;
import io.rowsieve.deletes.IcebergVectors;
import io.rowsieve.deletes.PaimonVectors;
import io.rowsieve.tests.fuzz.FrameFuzzer;
import io.rowsieve.tests.support.Builders;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Odd but legal bytes are read, and damaged ones are refused with their cause. */
class DamagedVectorTest {
    private static final String PORTABLE = "d1d33964";
    private static final String ONE_BUCKET = PORTABLE + "0100000000000000 00000000";
    /** The 32-bit bitmap {3}. */
    private static final String THREE = "3a300000 01000000 0000 0000 10000000 0300";

    private static final byte[] SMALL = icebergFrame(1, 5, 70_000, 70_001, 70_002, 70_003, 70_004, 1L << 32);

    @Test
    void everyTruncationAndBitFlipIsRefused() {
        assertEquals(8, DeletionVector.wrap(Memory.wrap(SMALL)).cardinality());
        for (int length = 0; length < SMALL.length; length++) {
            assertRefused(Memory.wrap(SMALL, 0, length));
        }
        for (int bit = 0; bit < SMALL.length * 8; bit++) {
            assertRefused(Memory.wrap(flip(SMALL, bit)));
        }
    }

    @Test
    void withoutAChecksumTruncationsAreRefusedAndFlipsAreHarmless() {
        byte[] payload = Arrays.copyOfRange(SMALL, 4, SMALL.length - 4);
        for (int length = 0; length < payload.length; length++) {
            Memory cut = Memory.wrap(payload, 0, length);
            assertThrows(MalformedDataException.class, () -> DeletionVector.wrapPayload(cut));
        }
        for (int bit = 0; bit < payload.length * 8; bit++) {
            FrameFuzzer.fuzzerTestOneInput(flip(payload, bit));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "magic, 6439d3d1 0000000000000000",
        "cannot fit, " + PORTABLE + "ffffffffffffff7f",
        "cannot fit, " + PORTABLE + "ffffffffffffffff",
        "cannot fit, d0d33964 ffffffff",
        "truncated, d0d33964 01000000 ffffffff 3a300000 00000000",
        "truncated, d0d33964 01000000 11000000" + THREE,
        "at most 65536, " + ONE_BUCKET + "3a300000 ffffffff",
        "truncated, " + ONE_BUCKET + "3a300000 00000100",
        "truncated, " + ONE_BUCKET + "3b30ffff 00000000",
        "cookie, " + ONE_BUCKET + "3a300100 00000000",
        "above 2^63, " + PORTABLE + "0100000000000000 00000080" + THREE,
        "bucket keys, " + PORTABLE + "0200000000000000 01000000" + THREE + "01000000" + THREE,
        "bucket keys, " + PORTABLE + "0200000000000000 01000000" + THREE + "00000000" + THREE,
        "container keys, " + ONE_BUCKET + "3b300100 00 0100 0000 0100 0000 0300 0300",
        "offset table, " + ONE_BUCKET + "3a300000 01000000 0000 0000 0e000000 0300",
        "0 runs, " + ONE_BUCKET + "3b300000 01 0000 0000 0000",
    })
    void badStructureIsRefusedOnOpening(String cause, String payload) {
        assertMalformed(cause, () -> open(payload));
    }

    @ParameterizedTest
    @CsvSource({
        "do not ascend, 3b300000 00 0000 0100 0500 0300",
        "do not ascend, 3b300000 00 0000 0100 0500 0500",
        "past 65535, 3b300000 01 0000 0200 0100 feff 0200",
        "overlap, 3b300000 01 0000 0500 0200 0000 0200 0200 0200",
        "header says 2, 3b300000 01 0000 0100 0100 0000 0200",
    })
    void badContentIsRefusedByValidation(String cause, String bitmap) {
        DeletionVector vector = open(ONE_BUCKET + bitmap);
        assertMalformed(cause, vector::validate);
        assertMalformed(cause, () -> Builders.builderOf().addAll(vector));
        FrameFuzzer.fuzzerTestOneInput(hex(ONE_BUCKET + bitmap));
    }

    @Test
    void aBitsetIsCountedByValidation() {
        DeletionVector hollow = open(ONE_BUCKET + "3b300000 00 0000 0010" + "00".repeat(8192));
        assertMalformed("holds 0 values", hollow::validate);
        assertMalformed("no value", hollow::first);
        assertMalformed("no bit", hollow::last);
    }

    @Test
    void oddButLegalBytesAreRead() {
        String runCookieWithoutRuns = "3b300000 00 0000 0000 0300";
        assertArrayEquals(
                new long[] {3, (2L << 32) + 3},
                positions(open(PORTABLE + "0300000000000000 00000000" + runCookieWithoutRuns
                        + "01000000 3a300000 00000000 02000000" + THREE)));
        assertArrayEquals(new long[] {3}, positions(open(ONE_BUCKET + THREE + "abcdef")));
        assertArrayEquals(
                new long[] {0, 1, 2},
                positions(open(ONE_BUCKET + "3b300000 01 0000 0200 0200 0000 0100 0200 0000")
                        .validate()));

        byte[] hugeKey = frame(hex(PORTABLE + "0100000000000000 feffff7f" + THREE));
        assertEquals(42, hugeKey.length);
        assertArrayEquals(new long[] {0x7FFFFFFE00000003L}, positions(DeletionVector.wrap(Memory.wrap(hugeKey))));
    }

    @Test
    void containerKindsAndOffsetTablesChangeAtTheirThresholds() {
        for (int count : new int[] {4096, 4097}) {
            long[] even = LongStream.range(0, count).map(i -> 2 * i).toArray();
            DeletionVector vector = DeletionVector.wrap(Memory.wrap(icebergFrame(even)));
            assertEquals(1, vector.containerCount(count == 4096 ? ARRAY : BITSET));
            assertArrayEquals(even, positions(vector));
        }
        for (long full : new long[] {3, 4}) {
            byte[] frame = icebergFrame(LongStream.range(0, full << 16).toArray());
            DeletionVector vector = DeletionVector.wrap(Memory.wrap(frame)).validate();
            assertEquals(full, vector.containerCount(RUN));
            assertTrue(vector.allDeleted(0, full << 16));
            assertEquals(full << 16, vector.nthLivePosition(0));
        }
    }

    private static void assertRefused(Memory frame) {
        assertThrows(MalformedDataException.class, () -> DeletionVector.wrap(frame));
        assertThrows(MalformedDataException.class, () -> IcebergVectors.open(frame, 0, SMALL.length));
        assertThrows(MalformedDataException.class, () -> DeltaVectors.open(frame, 0, SMALL.length - 8));
        assertThrows(MalformedDataException.class, () -> PaimonVectors.open(frame, 0, SMALL.length));
    }

    private static byte[] flip(byte[] bytes, int bit) {
        byte[] flipped = bytes.clone();
        flipped[bit / 8] ^= (byte) (1 << (bit % 8));
        return flipped;
    }

    private static DeletionVector open(String payload) {
        return DeletionVector.wrap(Memory.wrap(frame(hex(payload))));
    }
}

package io.rowsieve.deletes;

import static io.rowsieve.tests.support.Vectors.assertMalformed;
import static io.rowsieve.tests.support.Vectors.frame;
import static io.rowsieve.tests.support.Vectors.hex;
import static io.rowsieve.tests.support.Vectors.icebergFrame;
import static io.rowsieve.tests.support.Vectors.memory;
import static io.rowsieve.tests.support.Vectors.positions;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.rowsieve.DeletionVector;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The table formats share a frame, and each refuses what its own metadata or writers rule out. */
@Tag("once")
class TableFormatTest {
    /** The 32-bit bitmap {3}. */
    private static final String THREE = "3a300000 01000000 0000 0000 10000000 0300";

    private static final byte[] SMALL = icebergFrame(1, 5, 70_000, 70_001, 70_002, 70_003, 70_004, 1L << 32);

    @Test
    void metadataMustAgreeWithTheFrame() {
        Memory file = Memory.wrap(SMALL);
        int size = SMALL.length;
        assertMalformed("cardinality", () -> DeletionVector.wrap(file, 7));
        assertMalformed("cardinality", () -> IcebergVectors.open(file, 0, size, 7));
        assertMalformed("cardinality", () -> DeltaVectors.open(file, 0, size - 8, 9));
        assertMalformed("cardinality", () -> PaimonVectors.open(file, 0, size, 0));
        assertMalformed("length", () -> IcebergVectors.open(file, 0, size - 8));
        assertMalformed("length", () -> DeltaVectors.open(file, 0, size));
        assertMalformed("length", () -> PaimonVectors.open(file, 0, size - 8));
        for (long offset : new long[] {-1, size - 7, Long.MAX_VALUE}) {
            assertMalformed("no frame fits", () -> IcebergVectors.open(file, offset, size));
        }
    }

    @Test
    void eachFormatTakesOnlyItsOwnPayloads() {
        Memory paimon = Memory.wrap(frame(hex("5e43f2d0" + THREE)));
        Memory delta = Memory.wrap(frame(hex("d0d33964 01000000 12000000" + THREE)));
        assertArrayEquals(new long[] {3}, positions(PaimonVectors.open(paimon, 0, 22)));
        assertArrayEquals(new long[] {3}, positions(DeltaVectors.open(delta, 0, 30)));
        assertMalformed("another table format", () -> IcebergVectors.open(paimon, 0, 30));
        assertMalformed("another table format", () -> DeltaVectors.open(paimon, 0, 22));
        assertMalformed("another table format", () -> PaimonVectors.open(delta, 0, 30));
    }

    @Test
    void aListedFileHoldsFramesAndNothingElse() {
        String emptyFrame = "0000000c d1d33964 0000000000000000 bf18480c";
        assertEquals(List.of(), PaimonVectors.list(memory("01")));
        assertEquals(
                2, DeltaVectors.list(memory("01" + emptyFrame + emptyFrame)).size());
        assertMalformed("empty", () -> DeltaVectors.list(memory("")));
        assertMalformed("version 2", () -> DeltaVectors.list(memory("02" + emptyFrame)));
        assertMalformed("no frame fits", () -> DeltaVectors.list(memory("01" + emptyFrame + "00")));
        Memory wrongCrc = memory("01" + emptyFrame.replace("bf18", "bf19"));
        assertEquals(
                17,
                assertThrows(MalformedDataException.class, () -> PaimonVectors.list(wrongCrc))
                        .offset());
    }
}

package io.rowsieve.tests.fuzz;

import io.rowsieve.DeletionVector;
import io.rowsieve.Memory;
import io.rowsieve.deletes.DeltaVectors;
import io.rowsieve.deletes.IcebergVectors;
import io.rowsieve.deletes.PaimonVectors;
import io.rowsieve.deletes.StoredVector;
import io.rowsieve.tests.support.Builders;
import io.rowsieve.tests.support.Vectors;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Frames and files of frames: the input as it is, and as a payload under a right length and CRC. */
public final class FrameFuzzer {
    private FrameFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        byte[] frame = Vectors.frame(data);
        VectorWalks.check(() -> DeletionVector.wrap(Memory.wrap(data)));
        VectorWalks.check(() -> IcebergVectors.open(Memory.wrap(frame), 0, frame.length));
        for (Memory file : List.of(Memory.wrap(data), Memory.wrap(fileOf(frame)))) {
            VectorWalks.check(() -> openLast(DeltaVectors.list(file), file, DeltaVectors::open));
            VectorWalks.check(() -> openLast(PaimonVectors.list(file), file, PaimonVectors::open));
        }
    }

    public static List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (byte[] frame : RoaringFuzzer.frames()) {
            seeds.add(Arrays.copyOfRange(frame, 4, frame.length - 4));
        }
        String bitmap = "3b300000 01 0000 0300 0100 0000 0300";
        seeds.add(Vectors.hex("5e43f2d0" + bitmap));
        seeds.add(Vectors.hex("d0d33964 02000000 0f000000" + bitmap + "0f000000" + bitmap));
        seeds.add(Builders.builderOf(3).toFrame());
        seeds.add(fileOf(Builders.builderOf(3).toFrame()));
        return seeds;
    }

    private interface Opener {
        DeletionVector open(Memory file, long offset, long length, long cardinality);
    }

    private static DeletionVector openLast(List<StoredVector> vectors, Memory file, Opener opener) {
        if (vectors.isEmpty()) {
            return DeletionVector.empty();
        }
        StoredVector last = vectors.get(vectors.size() - 1);
        return opener.open(file, last.offset(), last.length(), last.cardinality());
    }

    private static byte[] fileOf(byte[] frame) {
        return ByteBuffer.allocate(1 + frame.length).put((byte) 1).put(frame).array();
    }
}

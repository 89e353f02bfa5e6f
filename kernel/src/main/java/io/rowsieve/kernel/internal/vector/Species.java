package io.rowsieve.kernel.internal.vector;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector width. The JIT compiles vector code only for a constant species, so a JVM has just one. */
public final class Species {
    /** 128, 256 or 512, or 0 if none can be had. The property forces a width for tests, and may be very slow. */
    public static final int BITS = supported(
            Integer.getInteger("rowsieve.vectorBits", Math.min(512, IntVector.SPECIES_PREFERRED.vectorBitSize())));

    private static final VectorShape SHAPE = VectorShape.forBitSize(Math.max(128, BITS));

    public static final VectorSpecies<Integer> INTS = IntVector.SPECIES_128.withShape(SHAPE);
    public static final VectorSpecies<Long> LONGS = LongVector.SPECIES_128.withShape(SHAPE);
    public static final VectorSpecies<Byte> BYTES = LONGS.withLanes(byte.class);
    static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_128.withShape(SHAPE);

    public static final int INT_LANES = INTS.length();
    public static final int LONG_LANES = LONGS.length();

    private Species() {}

    private static int supported(int bits) {
        return bits == 128 || bits == 256 || bits == 512 ? bits : 0;
    }
}

package io.rowsieve.kernel.internal.vector;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector width, and which operations the CPU has at that width. All are constants, which the JIT folds away. */
final class Species {
    /** 128, 256 or 512, or 0 if none can be had. The property forces a width for tests, and may be very slow. */
    static final int BITS = supported(
            Integer.getInteger("rowsieve.vectorBits", Math.min(512, IntVector.SPECIES_PREFERRED.vectorBitSize())));

    private static final VectorShape SHAPE = VectorShape.forBitSize(Math.max(128, BITS));

    static final VectorSpecies<Integer> INTS = IntVector.SPECIES_128.withShape(SHAPE);
    static final VectorSpecies<Long> LONGS = LongVector.SPECIES_128.withShape(SHAPE);
    static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_128.withShape(SHAPE);

    static final int INT_LANES = INTS.length();
    static final int LONG_LANES = LONGS.length();

    static final boolean X86 = System.getProperty("os.arch", "").matches("amd64|x86_64");

    /** NEON has to emulate compress, and no SVE machine has been measured. */
    static final boolean FAST_COMPRESS = X86 && BITS >= 256;

    /** Only AVX-512 has the instruction. With AVX2, a table of permutations is quicker than the JIT's stand-in. */
    static final boolean NATIVE_COMPRESS = X86 && BITS == 512;

    /** NEON has no 64-bit multiply. AVX2 builds one from 32-bit multiplies, which still wins with four lanes. */
    static final boolean FAST_LONG_MULTIPLY = X86 && BITS >= 256;

    private Species() {}

    private static int supported(int bits) {
        return bits == 128 || bits == 256 || bits == 512 ? bits : 0;
    }
}

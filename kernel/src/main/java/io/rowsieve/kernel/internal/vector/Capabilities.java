package io.rowsieve.kernel.internal.vector;

/**
 * What a CPU does well enough for a vector loop to win. It is a value, so that tests can run every combination on one
 * machine. Any of them gives the right answers; a wrong one is only slow.
 *
 * @param fastCompress whether lanes can be packed by a mask. NEON has to emulate that, and no SVE machine has been
 *     measured
 * @param avx512 whether one instruction does so, and one multiplies 64-bit lanes. With AVX2, a table of
 *     permutations is quicker than the JIT's stand-in for the first
 * @param fastLongMultiply whether 64-bit lanes multiply well. NEON has no such multiply. AVX2 builds one from 32-bit
 *     multiplies, which still wins with four lanes
 * @param fastLongShifts whether 64-bit lanes are many enough to beat scalar multiplies with shifts and additions
 * @param fastShuffles whether to split longs by rearranging lanes. JDK 21 boxes the vectors of the multiply that
 *     follows, and a Spark probe took 13 ns where the scalar split gave 8.5
 */
public record Capabilities(
        boolean fastCompress, boolean avx512, boolean fastLongMultiply, boolean fastLongShifts, boolean fastShuffles) {

    /** Those of an architecture, as {@code os.arch} names it, at a vector width and on a JDK. */
    public static Capabilities of(String architecture, int bits, int jdk) {
        boolean avx2 = isX86(architecture) && bits >= 256;
        return new Capabilities(avx2, avx2 && bits == 512, avx2, bits >= 256, jdk >= 22);
    }

    /** Those of this JVM. */
    public static Capabilities current() {
        return of(VectorSupport.ARCHITECTURE, Species.BITS, Runtime.version().feature());
    }

    static boolean isX86(String architecture) {
        return architecture.equals("amd64") || architecture.equals("x86_64");
    }
}

package io.rowsieve.internal.bloom;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.memory.Bytes;

/**
 * Finds how far a filter can be halved, mostly in one reading of it. A sample suggests a size, the filter is folded to
 * that on the heap, and the exact rates are taken from the copy. A wrong guess costs time, and changes no result.
 */
public final class Folding {
    /** A larger fold is not copied, but worked out from its source again whenever it is read. */
    private static final long MAX_COPY_BYTES =
            Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 32);

    /** The first jump ends at a 64th, where reading the copy a few more times costs a tenth of reading the source. */
    private static final int MAX_GUESSED_HALVINGS = 6;

    private Folding() {}

    /** The words of the smallest fold whose expected rate is at most {@code fpp}, or else the filter's own. */
    public static FoldedWords toRate(FilterShape shape, Bytes bits, double fpp) {
        FoldedWords best = new FoldedWords(shape, bits, shape.bitSize());
        long tooSmall = 0;
        for (long size = guessSize(shape, bits, fpp); size < best.bitSize(); size *= 2) {
            FoldedWords guess = copyIfSmall(best.foldedTo(size));
            if (guess.expectedFpp() <= fpp) {
                best = guess;
            } else {
                tooSmall = size;
            }
        }
        while (best.bitSize() / 2 > tooSmall && canHalve(shape, best.bitSize())) {
            FoldedWords half = copyIfSmall(best.foldedTo(best.bitSize() / 2));
            if (half.expectedFpp() > fpp) {
                break;
            }
            best = half;
        }
        return best;
    }

    private static long guessSize(FilterShape shape, Bytes bits, double fpp) {
        long size = shape.bitSize();
        for (int halvings = 0; halvings < MAX_GUESSED_HALVINGS && canHalve(shape, size); halvings++) {
            if (new FoldedWords(shape, bits, size / 2).expectedFppOfFirst(FoldedWords.WINDOW_WORDS) > fpp) {
                break;
            }
            size /= 2;
        }
        return size;
    }

    private static boolean canHalve(FilterShape shape, long bitSize) {
        return Sizing.problemWith(shape.format(), bitSize / 2, shape.hashCount()) == null;
    }

    private static FoldedWords copyIfSmall(FoldedWords words) {
        long byteSize = words.bitSize() / Byte.SIZE;
        return byteSize > MAX_COPY_BYTES
                ? words
                : words.copiedTo(Backends.storage().wrap(new byte[(int) byteSize], 0, (int) byteSize));
    }
}

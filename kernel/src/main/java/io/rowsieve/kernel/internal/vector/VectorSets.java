package io.rowsieve.kernel.internal.vector;

import static io.rowsieve.kernel.internal.vector.Species.BYTES;
import static io.rowsieve.kernel.internal.vector.Species.LONGS;
import static io.rowsieve.kernel.internal.vector.Species.LONG_LANES;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.NE;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.hash.SetWord;
import io.rowsieve.internal.keys.HeldColumn;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;

/** An exact set's loops. */
final class VectorSets {
    private VectorSets() {}

    /** Replaces each hash by its {@link SetWord#entryOf entry}. */
    static void toEntries(long[] hashes, long[] words, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector word = LongVector.fromArray(LONGS, words, i);
            LongVector place =
                    LongVector.fromArray(LONGS, hashes, i).lanewise(LSHR, word).and(SetWord.PLACES);
            LongVector fromOwnBit = word.and(SetWord.BITS).lanewise(LSHL, place);
            word.lanewise(LSHR, SetWord.FIRST_ENTRY_AT)
                    .and(SetWord.MAX_ENTRY)
                    .add(fromOwnBit.lanewise(LSHL, 1).lanewise(BIT_COUNT))
                    .and(fromOwnBit.lanewise(ASHR, 63))
                    .intoArray(hashes, i);
        }
    }

    static void markEqual(long[] these, long[] those, long[] mask, int count) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long equal = 0;
            for (int done = 0; done < Long.SIZE; done += LONG_LANES) {
                LongVector one = LongVector.fromArray(LONGS, these, first + done);
                equal |=
                        one.eq(LongVector.fromArray(LONGS, those, first + done)).toLong() << done;
            }
            mask[first >>> 6] = equal;
        }
    }

    /** A key lies across the lanes here. It is held if the first byte that differs lies past its end. */
    static boolean areSurelyHeld(
            ByteKeys group, int firstKey, int[] keys, long[] places, int from, int to, byte[] text, int textStart) {
        int doubts = 0;
        for (int at = from; at < to; at++) {
            int start = group.starts[keys[at] - firstKey];
            int length = group.lengths[keys[at] - firstKey];
            int heldStart = textStart + HeldColumn.startOf(places[at]);
            long differing = 0;
            for (int done = 0; done < ByteKeys.PADDING; done += BYTES.length()) {
                ByteVector held = ByteVector.fromArray(BYTES, text, heldStart + done);
                differing |= ByteVector.fromArray(BYTES, group.text, start + done)
                                .compare(NE, held)
                                .toLong()
                        << done;
            }
            doubts |=
                    (length ^ HeldColumn.lengthOf(places[at])) | (Long.numberOfTrailingZeros(differing) - length) >> 31;
        }
        return doubts == 0;
    }
}

package io.rowsieve.kernel.internal.segment;

import static io.rowsieve.kernel.internal.vector.Species.BYTES;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.NE;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.keys.HeldColumn;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import jdk.incubator.vector.ByteVector;

/** The loop of {@code VectorSets} that reads a set's text, over native memory. */
final class SegmentSets {
    private SegmentSets() {}

    static boolean areSurelyHeld(
            ByteKeys group, int firstKey, int[] keys, long[] places, int from, int to, MemorySegment text) {
        int doubts = 0;
        for (int at = from; at < to; at++) {
            int start = group.starts[keys[at] - firstKey];
            int length = group.lengths[keys[at] - firstKey];
            long heldStart = HeldColumn.startOf(places[at]);
            text.get(ValueLayout.JAVA_BYTE, 0); // See NativeBytes.
            long differing = 0;
            for (int done = 0; done < ByteKeys.PADDING; done += BYTES.length()) {
                ByteVector held = ByteVector.fromMemorySegment(BYTES, text, heldStart + done, LITTLE_ENDIAN);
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

package io.rowsieve.internal.join;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.batch.ValueCheck;
import io.rowsieve.internal.hash.SetWord;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * The keys themselves, of any type. A directory of {@link SetWord}s leads a code to one entry, whose code is compared,
 * and then its values unless the code is the key.
 *
 * <p>The few keys that no word can tell apart, as those of one code, are <i>spilled</i>: they lie at the end, sorted by
 * code, and are searched one by one.
 */
public final class SetForm implements ExactForm {
    static final int CODE = 4;

    /** The hash has bits for a directory of so many. */
    public static final int MAX_KEYS = 1 << 19;

    final JoinShape shape;
    final long start;
    final int count;
    final int firstSpilled;
    final Bytes directory;
    final int indexBits;
    final HeldKeys keys;

    private final Bytes codes;
    private final boolean comparesValues;

    SetForm(JoinShape shape, ImageReader in) {
        this.shape = shape;
        this.start = in.position();
        this.count = in.nextInt(1, (int) Math.min(MAX_KEYS, shape.keyCount()), "the number of the set's keys");
        this.firstSpilled = count - in.nextInt(0, count, "the number of spilled keys");
        this.indexBits = SetLayout.indexBitsFor(count);
        this.directory = in.take((long) Long.BYTES << indexBits);
        this.codes = in.take((long) count * Long.BYTES);
        this.comparesValues = !shape.codesAreKeys();
        List<HeldColumn> columns = new ArrayList<>();
        for (JoinColumn type : shape.columns()) {
            columns.add(comparesValues ? StoredColumn.read(in, type, count) : HeldColumn.of(codes));
        }
        this.keys = new HeldKeys(List.copyOf(columns), count);
        in.require(in.left() == 0, "words follow the set");
    }

    /** Of distinct keys that are their own codes. */
    public static JoinImage write(ImageWriter out, long[] codes, int count) {
        return write(out, SetLayout.of(codes, count, Integer::compare), List.of());
    }

    /** Of distinct keys, and the code of each. */
    public static JoinImage write(ImageWriter out, long[] codes, HeldKeys keys) {
        SetLayout layout =
                SetLayout.of(codes, keys.count(), keys.order(out.shape().columns()));
        return write(out, layout, keys.reordered(layout.order));
    }

    private static JoinImage write(ImageWriter out, SetLayout layout, List<GrowingColumn> values) {
        int count = layout.codes.length;
        long codesAt = 1L + layout.directory.length;
        long words = codesAt + count;
        for (GrowingColumn column : values) {
            words += StoredColumn.wordsFor(column.view(), count);
        }
        return out.write(CODE, words, target -> {
            target.setInt(0, count);
            target.setInt(Integer.BYTES, layout.spilled);
            target.setLongs(Long.BYTES, layout.directory, 0, layout.directory.length);
            target.setLongs(codesAt * Long.BYTES, layout.codes, 0, count);
            long at = (codesAt + count) * Long.BYTES;
            for (GrowingColumn column : values) {
                at = StoredColumn.write(column.view(), count, target, at);
            }
        });
    }

    @Override
    public void check() {
        SetCheck.check(this);
    }

    @Override
    public String name() {
        return "set";
    }

    @Override
    public long distinctKeys() {
        return count;
    }

    @Override
    public void forEachBatch(Consumer<HeldKeys> receiver) {
        receiver.accept(keys);
    }

    @Override
    public void probe(Lanes lanes, Scratch scratch, FlatColumn probed, int first) {
        Chunk chunk = scratch.chunk();
        if (shape.rulesOutAll(lanes, chunk)) {
            return;
        }
        ValueCheck values = scratch.valueCheck();
        // A code that is absent is led to entry 0, and needs no mark: it differs from that one's as from any other.
        lanes.findEntries(directory, indexBits, chunk, values.entries);
        if (firstSpilled < count) {
            findSpilled(chunk, values.entries);
        }
        if (!comparesValues) {
            codes.fetchLongs(values.entries, chunk.count);
            lanes.markEqual(chunk.values, values.entries, chunk.alive, chunk.count);
            return;
        }
        System.arraycopy(values.entries, 0, chunk.pairs, 0, chunk.count);
        codes.fetchLongs(chunk.pairs, chunk.count);
        lanes.markEqual(chunk.values, chunk.pairs, values.candidates, chunk.count);
        Arrays.fill(chunk.alive, 0);
        do {
            values.compare(lanes, probed, first, keys.columns());
            for (int word = 0; word < Masks.wordsFor(chunk.count); word++) {
                chunk.alive[word] |= values.equal[word];
            }
        } while (firstSpilled < count && moveToNextOfSameCode(values, chunk.count));
    }

    long codeOf(long entry) {
        return codes.getLong(entry * Long.BYTES);
    }

    private void findSpilled(Chunk chunk, long[] entries) {
        for (int slot = 0; slot < chunk.count; slot++) {
            if ((chunk.pairs[slot] & SetWord.SPILLED) != 0) {
                entries[slot] = firstSpilledFrom(chunk.values[slot]);
            }
        }
    }

    /** The first spilled entry whose code is not less, or else the last. */
    private int firstSpilledFrom(long code) {
        int low = firstSpilled;
        int high = count - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (codeOf(middle) < code) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Keeps the candidates that differed from their entry and have another to try. Returns whether there are any. */
    private boolean moveToNextOfSameCode(ValueCheck values, int slotCount) {
        boolean any = false;
        for (int slot = values.nextUnequal(0); slot < slotCount; slot = values.nextUnequal(slot + 1)) {
            long entry = values.entries[slot];
            if (entry + 1 < count && codeOf(entry + 1) == codeOf(entry)) {
                values.entries[slot]++;
                any = true;
            } else {
                Masks.clear(values.candidates, slot);
            }
        }
        return any;
    }
}

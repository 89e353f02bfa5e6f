package io.rowsieve.internal.join;

import static io.rowsieve.internal.join.ImageReader.require;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.JoinPipeline;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.hash.JoinHash;
import io.rowsieve.internal.hash.SetWord;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.memory.Masks;
import java.util.Comparator;
import java.util.List;

/** Checks a stored set. One that passes finds just the keys that it lists, so that probing and pruning agree. */
final class SetCheck implements JoinPipeline.Collector {
    private final SetForm set;
    private final List<JoinColumn> types;

    private SetCheck(SetForm set) {
        this.set = set;
        this.types = set.shape.columns();
    }

    static void check(SetForm set) {
        SetCheck check = new SetCheck(set);
        check.directoryCountsEntries();
        check.valuesAreSound();
        check.eachCodeLeadsToItsEntry();
        if (!set.shape.codesAreKeys()) {
            check.codesAreThoseOfTheValues();
        }
    }

    private void directoryCountsEntries() {
        long entries = 0;
        for (long at = 0; at < set.directory.size(); at += Long.BYTES) {
            long word = set.directory.getLong(at);
            long rest = word ^ entries << SetWord.FIRST_ENTRY_AT;
            require(
                    rest == SetWord.SPILLED || (rest & ~(SetWord.BITS | SetWord.SHIFT)) == 0,
                    set.start + Long.BYTES + at,
                    "a word of the directory does not follow from those before it");
            entries += Long.bitCount(word & SetWord.BITS);
        }
        require(entries == set.firstSpilled, set.start, "the directory does not have a bit for each key");
    }

    private void valuesAreSound() {
        for (int index = 0; index < types.size(); index++) {
            boolean mayBeNull = types.size() > 1 && types.get(index).nullSafe();
            StoredColumn.check(set.keys.columns().get(index), types.get(index), set.count, mayBeNull, set.start);
        }
    }

    private void eachCodeLeadsToItsEntry() {
        Comparator<Integer> byCode = Comparator.comparingLong(entry -> set.codeOf(entry));
        Comparator<Integer> ascending = byCode.thenComparing(set.keys.order(types));
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int entry = 0; entry < set.count; entry++) {
            long code = set.codeOf(entry);
            long hash = JoinHash.spread(code);
            long word = set.directory.getLong(JoinHash.wordOf(hash, set.indexBits) * Long.BYTES);
            boolean found = entry < set.firstSpilled
                    ? (word & SetWord.BITS) << SetWord.placeOf(hash, word) < 0 && SetWord.entryOf(hash, word) == entry
                    : (word & SetWord.SPILLED) != 0
                            && (entry == set.firstSpilled || ascending.compare(entry - 1, entry) < 0);
            require(found, set.start, "a key is not where the directory leads");
            least = Math.min(least, code);
            greatest = Math.max(greatest, code);
        }
        require(
                !set.shape.hasBounds() || (least == set.shape.min() && greatest == set.shape.max()),
                set.start,
                "the least and greatest keys are not the bounds");
    }

    private void codesAreThoseOfTheValues() {
        long[] all = new long[Masks.wordsFor(set.count)];
        Masks.fill(all, set.count);
        JoinPipeline.collect(
                Backends.lanes(set.count), new Scratch(), this, set.keys.asColumn(types), -1L, 0, set.count, all);
    }

    @Override
    public void take(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        Chunk chunk = scratch.chunk();
        scratch.joinCoder().encode(lanes, keys, first, -1L, null);
        for (int slot = 0; slot < chunk.count; slot++) {
            require(chunk.values[slot] == set.codeOf(chunk.row(slot)), set.start, "a code is not that of its key");
        }
    }
}

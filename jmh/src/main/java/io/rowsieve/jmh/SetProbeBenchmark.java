package io.rowsieve.jmh;

import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.objects.ObjectOpenCustomHashSet;
import java.util.Locale;
import org.openjdk.jmh.annotations.Param;

/**
 * A join filter's exact set against the hash sets of JVM engines. Both keep the very same rows. The peer's strings are
 * ready arrays, and ours lie in a column with offsets.
 */
@SuppressWarnings("NullAway.Init")
public class SetProbeBenchmark extends RowIdContest {
    @Param({"SPARSE", "OFFSETS"})
    public JoinKeys keys;

    @Param({"10", "1000", "20000"})
    public int items;

    @Param({"5", "50"})
    public int hits;

    private long[] probes;
    private byte[][] probedStrings;
    private LongOpenHashSet longs;
    private ObjectOpenCustomHashSet<byte[]> strings;
    private JoinFilter filter;
    private Keys column;

    @Override
    @SuppressWarnings("UndefinedEquals") // The strategy compares the arrays by content.
    protected void preparePeer() {
        probes = keys.probes(items, hits);
        if (keys == JoinKeys.SPARSE) {
            longs = new LongOpenHashSet(keys.items(items));
        } else {
            probedStrings = JoinKeys.strings(probes);
            strings = new ObjectOpenCustomHashSet<>(JoinKeys.strings(keys.items(items)), ByteArrays.HASH_STRATEGY);
        }
        startPass(Data.PROBES, Data.BATCH);
    }

    @Override
    protected void prepareOurs() {
        column = keys.column(probes, offHeap);
        filter = JoinFilter.builder(offHeap)
                .add(keys.column(keys.items(items), offHeap))
                .build();
    }

    /** An earlier commit may have no set, and is then timed with its Bloom filter. */
    @Override
    protected void checkOutputs() {
        if (!filter.isExact() && !System.getProperty(EXPECTED_JARS, "").isEmpty()) {
            note(String.format(Locale.ROOT, "false positives %.2f%%", 100 * falsePositiveRate(this::oursAt, hits)));
            return;
        }
        require(filter.form().equals("set"), "the filter has the wrong form: " + filter);
        super.checkOutputs();
    }

    @Override
    protected int oursAt(int first) {
        rows.selectAll(batchSize);
        filter.mightContain(column.slice(first, batchSize), rows);
        return rows.toRowIds(rowIds);
    }

    @Override
    protected int peerAt(int first) {
        return keys == JoinKeys.SPARSE ? longsAt(first) : stringsAt(first);
    }

    private int longsAt(int first) {
        LongOpenHashSet probed = longs;
        int kept = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[kept] = row;
            kept += probed.contains(probes[first + row]) ? 1 : 0;
        }
        return kept;
    }

    private int stringsAt(int first) {
        ObjectOpenCustomHashSet<byte[]> probed = strings;
        int kept = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[kept] = row;
            kept += probed.contains(probedStrings[first + row]) ? 1 : 0;
        }
        return kept;
    }
}

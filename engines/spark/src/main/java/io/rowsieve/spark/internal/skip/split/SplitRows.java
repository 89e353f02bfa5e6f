package io.rowsieve.spark.internal.skip.split;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.spark.internal.skip.FileColumn;
import io.rowsieve.spark.internal.skip.Needs;
import io.rowsieve.spark.internal.skip.Patience;
import io.rowsieve.spark.internal.skip.TopNeed;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides which rows of one split are read, a round at a time. A join's take one round. For a limit, the first round is
 * the most promising part, each later one is four times as large, and what is left is pruned between them. For one
 * thread.
 */
public final class SplitRows {
    private static final Logger LOG = LoggerFactory.getLogger(SplitRows.class);
    private static final int GROWTH = 4;

    private final Needs needs;
    private final Patience patience;
    private final PrunableFile file;
    private final Map<String, FileColumn> columns;
    private final UnaryOperator<RoaringBitmap> readable;
    private final RoaringBitmap sparksRows;
    private final int[] sparksGroups;

    private final RoaringBitmap read = new RoaringBitmap();
    private RoaringBitmap left;
    private @Nullable Queue<RowRange> bestFirst;
    private long roundRows = 1;
    private long skippedRows;
    private long skippedGroups;

    /**
     * @param columns those that can be judged in this file, by the scan's names
     * @param sparksRows those that Spark would read
     * @param readable widens rows to the units that the reader can skip, which must always be the same
     */
    public SplitRows(
            Needs needs,
            Patience patience,
            PrunableFile file,
            Map<String, FileColumn> columns,
            RoaringBitmap sparksRows,
            UnaryOperator<RoaringBitmap> readable) {
        this.needs = needs;
        this.patience = patience;
        this.file = file.nanOrder(NanOrder.ABOVE_ALL);
        this.columns = columns;
        this.readable = readable;
        this.sparksRows = sparksRows;
        this.sparksGroups = groupsOf(sparksRows);
        this.left = sparksRows.clone();
    }

    /** Whether nothing is needed of a split's row groups, which are then counted as skipped. */
    public static boolean skipAll(Needs needs, PrunableFile file, Map<String, FileColumn> columns, int[] groups)
            throws IOException {
        if (file.nanOrder(NanOrder.ABOVE_ALL).prune(needs.in(columns), groups).rowsToRead() > 0) {
            return false;
        }
        long rows = Arrays.stream(groups)
                .mapToLong(group -> file.rowGroups().get(group).count())
                .sum();
        needs.metrics()
                .addGroups(
                        groups.length, rows, groups.length == file.rowGroups().size());
        return true;
    }

    /** Whether every row has been skipped. */
    public boolean skippedAll() {
        return read.isEmpty() && left.isEmpty();
    }

    /** Returns the rows to read next, which are none at the end. Call it once the last round's have been passed on. */
    public RoaringBitmap nextRound() {
        if (left.isEmpty()) {
            return left;
        }
        RoaringBitmap round;
        try {
            FileSelection kept = file.prune(needs.in(columns), groupsOf(left));
            kept.notes().forEach(note -> LOG.debug("Pruning a file of {}: {}", file.writer(), note));
            left = readable.apply(RoaringBitmap.and(left, RowSets.of(kept.rowRanges())));
            round = mostPromising();
        } catch (IOException | RuntimeException | LinkageError e) {
            // Spark would not have read the indexes. If the rows are damaged too, its reader says so.
            LOG.debug("The rest of a file is read whole", e);
            round = left.clone();
        }
        read.or(round);
        left.andNot(round);
        count();
        return round;
    }

    private RoaringBitmap mostPromising() throws IOException {
        TopNeed need = needs.top().orElse(null);
        FileColumn key = need == null ? null : columns.get(need.column().name());
        if (need == null || key == null || left.isEmpty()) {
            return left.clone();
        }
        if (bestFirst == null) {
            Column column = file.columns().stream()
                    .filter(candidate -> candidate.path().equals(key.path()))
                    .findFirst()
                    .orElseThrow();
            bestFirst =
                    new ArrayDeque<>(file.bestFirst(column, need.top().order().descending(), groupsOf(left)));
            roundRows = need.top().order().limit();
        }
        RoaringBitmap round = new RoaringBitmap();
        while (!bestFirst.isEmpty() && round.getLongCardinality() < roundRows) {
            round.or(RowSets.within(left, bestFirst.remove()));
        }
        roundRows = GROWTH * round.getLongCardinality();
        return bestFirst.isEmpty() ? left.clone() : readable.apply(round);
    }

    private void count() {
        RoaringBitmap kept = RoaringBitmap.or(read, left);
        long rows = RoaringBitmap.andNotCardinality(sparksRows, kept);
        long groups = (long) sparksGroups.length - groupsOf(kept).length;
        needs.metrics()
                .addGroups(
                        groups - skippedGroups,
                        rows - skippedRows,
                        groups == file.rowGroups().size());
        skippedRows = rows;
        skippedGroups = groups;
        if (left.isEmpty()) {
            patience.looked(rows > 0);
        }
    }

    private int[] groupsOf(RoaringBitmap rows) {
        List<RowRange> groups = file.rowGroups();
        return IntStream.range(0, groups.size())
                .filter(group -> RowSets.touch(rows, groups.get(group)))
                .toArray();
    }
}

package io.rowsieve.tests.writers;

import io.rowsieve.Memory;
import io.rowsieve.orc.OrcPruner;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import io.rowsieve.tests.support.Literals;
import io.rowsieve.tests.support.OrcScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;

/**
 * What pruning makes of one column, judged by a full scan. It asks for every stored value, so a bound, a count, a
 * filter or a dictionary that is believed and wrong shows as a lost row, or as one that is wrongly said to match.
 *
 * @param used the indexes that were seen to serve, without which no loss could have shown
 */
record Findings(List<String> lost, Set<Index> used, Set<String> notes) {
    enum Index {
        BOUNDS,
        NO_NULLS,
        ALL_NULL,
        NO_NAN,
        FILTERS,
        PAGES,
        DICTIONARY
    }

    private static final Literal NAN = Literal.of(Double.NaN);

    Findings() {
        this(new ArrayList<>(), EnumSet.noneOf(Index.class), new TreeSet<>());
    }

    /** Of each column that holds single values, with the given writers trusted. */
    static Map<Column, Findings> of(byte[] bytes, List<String> trusted) throws IOException {
        boolean orc = bytes[0] == 'O';
        List<Map<String, Object>> rows = orc ? OrcScan.rows(bytes) : ParquetScan.rows(bytes);
        Map<Column, Findings> all = new LinkedHashMap<>();
        try (PrunableFile file = open(bytes)) {
            trusted.forEach(file::trustWriter);
            for (Column column : file.columns()) {
                if (!column.type().matches("(struct|array|map|uniontype|group|repeated).*")) {
                    Findings findings = new Findings();
                    for (int group = 0; group < file.rowGroups().size(); group++) {
                        findings.judge(file, column, group, rows);
                    }
                    all.put(column, findings);
                }
            }
        }
        return all;
    }

    static PrunableFile open(byte[] bytes) throws IOException {
        return bytes[0] == 'O'
                ? OrcPruner.wrap(Memory.wrap(bytes)).cacheIndexes(1 << 26)
                : ParquetPruner.wrap(Memory.wrap(bytes));
    }

    void add(Findings more) {
        lost.addAll(more.lost);
        used.addAll(more.used);
        notes.addAll(more.notes);
    }

    private void judge(PrunableFile file, Column column, int group, List<Map<String, Object>> rows) throws IOException {
        RowRange range = file.rowGroups().get(group);
        Map<Literal, List<Long>> holders = new LinkedHashMap<>();
        List<Long> filled = new ArrayList<>();
        for (long row = range.start(); row < range.end(); row++) {
            Object value = rows.get((int) row).get(column.name());
            holders.computeIfAbsent(Literals.of(value), literal -> new ArrayList<>())
                    .add(row);
            if (value != null) {
                filled.add(row);
            }
        }
        ColumnRef x = new ColumnRef(column.path());
        ask(file, group, x.isNull(), holders.getOrDefault(Literal.NULL, List.of()), Index.NO_NULLS);
        ask(file, group, x.isNotNull(), filled, Index.ALL_NULL);
        if (!filled.isEmpty() && column.type().matches("float|double")) {
            // In SQL only NaN is above this.
            RowPredicate isNaN = x.greaterThan(Literal.of(Double.POSITIVE_INFINITY));
            ask(file, group, isNaN, holders.getOrDefault(NAN, List.of()), Index.NO_NAN);
        }
        holders.remove(Literal.NULL);
        for (Map.Entry<Literal, List<Long>> value : holders.entrySet()) {
            ask(file, group, x.equalTo(value.getKey()), value.getValue(), Index.BOUNDS);
            if (!used.contains(Index.BOUNDS)) {
                // Exact bounds rule the group out below its least value. Those of other groups need not be exact.
                ask(file, group, x.lessThan(value.getKey()), null, Index.BOUNDS);
                int other = (group + 1) % file.rowGroups().size();
                if (rows.get((int) file.rowGroups().get(other).start()).containsKey(column.name())) {
                    ask(file, other, x.equalTo(value.getKey()), null, Index.BOUNDS);
                }
            }
        }
        if (!holders.containsKey(NAN)) {
            ask(file, group, x.in(List.copyOf(holders.keySet())).negate().and(x.isNotNull()), null, null);
        }
        if (!filled.isEmpty() && file.bloomFilter(column, group).isPresent()) {
            used.add(Index.FILTERS);
        }
    }

    /** The matches are null where they are not known, and the index where no statistic is meant. */
    private void ask(PrunableFile file, int group, RowPredicate predicate, List<Long> matches, Index index)
            throws IOException {
        FileSelection left = file.prune(predicate, new int[] {group});
        left.notes().stream()
                .filter(note -> !note.contains("cannot be compared"))
                .forEach(notes::add);
        Skip skip = left.skip(group).orElse(null);
        if (skip != null && skip.reason() == Skip.Reason.DICTIONARY) {
            used.add(Index.DICTIONARY);
        } else if (skip != null && skip.reason().name().endsWith("STATISTICS") && index != null) {
            used.add(index);
        } else if (skip == null
                && left.rowsToRead() < file.rowGroups().get(group).count()) {
            used.add(Index.PAGES);
        }
        if (matches == null) {
            return;
        }
        Set<Long> matching = Set.copyOf(matches);
        left.matchingRanges().stream()
                .flatMapToLong(range -> LongStream.range(range.start(), range.end()))
                .filter(row -> !matching.contains(row))
                .findFirst()
                .ifPresent(row -> lost.add("row %d is said to match %.60s".formatted(row, predicate)));
        List<RowRange> ranges = left.rowRanges();
        matches.stream()
                .filter(row -> ranges.stream().noneMatch(range -> range.start() <= row && row < range.end()))
                .findFirst()
                .ifPresent(row ->
                        lost.add("row %d to %s, by %.60s".formatted(row, skip == null ? "pages" : skip, predicate)));
    }
}

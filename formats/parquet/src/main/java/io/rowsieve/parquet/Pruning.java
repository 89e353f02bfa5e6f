package io.rowsieve.parquet;

import io.rowsieve.MalformedDataException;
import io.rowsieve.parquet.KnownWriters.Claim;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.bind.ColumnLookup;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.index.Evaluator;
import io.rowsieve.predicate.internal.io.Input;
import io.rowsieve.predicate.internal.io.Input.Span;
import io.rowsieve.predicate.internal.io.Rounds;
import io.rowsieve.predicate.internal.selection.Findings;
import io.rowsieve.predicate.internal.selection.Ranges;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One predicate's way through a file: each group's statistics and filters, then its dictionaries, then its pages. */
final class Pruning {
    private interface Locator {
        List<Span> locate(ColumnChunk chunk) throws IOException;
    }

    private final Input input;
    private final Footer footer;
    private final FilterLoader filters;
    private final DictionaryLoader dictionaries;
    private final PageLoader pages;
    private final Findings findings;
    private final Notes notes;
    private final Evaluator evaluator;
    private final @Nullable Skip[] skips;

    /** The groups in which a column of the predicate may have a dictionary to ask. */
    private final BitSet withDictionaries = new BitSet();

    /** Judges the groups that have no reason to be skipped yet. */
    Pruning(
            Input input,
            Footer footer,
            ColumnLookup columns,
            Set<NanOrder> orders,
            RowPredicate predicate,
            @Nullable Skip[] skips) {
        this.input = input;
        this.footer = footer;
        this.skips = skips;
        findings = new Findings(footer.rowGroups(), skips);
        notes = findings.notes;
        filters = new FilterLoader(input, footer);
        dictionaries = new DictionaryLoader(input, footer);
        pages = new PageLoader(input, footer);
        Schema schema = footer.schema();
        evaluator =
                new Evaluator(predicate, columns, column -> schema.field(column).domain(), orders, notes);
    }

    FileSelection run(boolean byDictionaries, boolean byPages) throws IOException {
        long before = input.bytesRead();
        footer.noteStaleTotal(notes);
        Rounds.run(input, groupsLeft(), List.of(this::headersOf, this::bitsOf), this::judgeGroup);
        if (byDictionaries) {
            Rounds.run(
                    input,
                    withDictionaries.stream().boxed().toList(),
                    List.of(
                            group -> spansOf(dictionariesOf(group), chunk -> List.of(dictionaries.start(chunk))),
                            group -> spansOf(dictionariesOf(group), chunk -> List.of(dictionaries.locate(chunk)))),
                    group -> skips[group] = evaluator.byDictionaries(indexOf(group)));
        }
        if (byPages) {
            findDivisibleGroups();
            Rounds.run(input, groupsLeft(), List.of(this::pageIndexesOf), this::judgePages);
        }
        return findings.toSelection(input.bytesRead() - before);
    }

    private void judgeGroup(int group) throws IOException {
        RowGroupIndex index = indexOf(group);
        skips[group] = evaluator.judge(index);
        if (skips[group] != null) {
            return;
        }
        if (evaluator.allMatch()) {
            findings.allMatch(footer.rowGroups().get(group));
        } else if (evaluator.columns().stream().anyMatch(index::claimsDictionary)) {
            withDictionaries.set(group);
        }
    }

    private List<ColumnChunk> dictionariesOf(int group) throws IOException {
        RowGroupIndex index = indexOf(group);
        return evaluator.dictionariesWanted(index).stream()
                .map(column -> Objects.requireNonNull(index.chunk(column)).claims())
                .toList();
    }

    /** A reader finds a page by its first row, and so must be able to believe the writer's word for that. */
    private void findDivisibleGroups() {
        List<Integer> groups =
                groupsLeft().stream().filter(footer::hasOffsetIndexes).toList();
        ChunkIndex sample = groups.isEmpty()
                ? null
                : footer.firstScalar()
                        .map(field -> ChunkIndex.of(footer, field, groups.get(0), new Notes()))
                        .orElse(null);
        if (sample != null && sample.believes(Claim.PAGES)) {
            groups.forEach(findings.divisible::set);
        }
    }

    private List<Integer> groupsLeft() {
        return IntStream.range(0, skips.length)
                .filter(group -> skips[group] == null)
                .boxed()
                .toList();
    }

    private RowGroupIndex indexOf(int group) {
        return new RowGroupIndex(filters, dictionaries, footer, group, notes);
    }

    /** Files older than format 2.10 give a filter's length only in its header. */
    private List<Span> headersOf(int group) throws IOException {
        return filtersOf(group).stream()
                .filter(chunk -> chunk.filterLength <= 0)
                .map(FilterLoader::header)
                .toList();
    }

    private List<Span> bitsOf(int group) throws IOException {
        return spansOf(filtersOf(group), chunk -> List.of(filters.locate(chunk)));
    }

    /** Every filter that could decide the group, since waiting for the first one's answer would cost a round each. */
    private List<ColumnChunk> filtersOf(int group) throws IOException {
        RowGroupIndex index = indexOf(group);
        return evaluator.filtersWanted(index).stream()
                .map(index::chunkWithFilter)
                .filter(Objects::nonNull)
                .toList();
    }

    private List<Span> pageIndexesOf(int group) throws IOException {
        return spansOf(pagesOf(indexOf(group)).stream().map(ChunkIndex::claims).toList(), pages::locate);
    }

    private static List<Span> spansOf(List<ColumnChunk> chunks, Locator locator) throws IOException {
        List<Span> spans = new ArrayList<>();
        for (ColumnChunk chunk : chunks) {
            try {
                spans.addAll(locator.locate(chunk));
            } catch (MalformedDataException misplaced) {
                // It is noted when the group is judged.
            }
        }
        return spans;
    }

    private List<ChunkIndex> pagesOf(RowGroupIndex index) throws IOException {
        return evaluator.pagesWanted(index, index::hasPages).stream()
                .map(column -> Objects.requireNonNull(index.chunk(column)))
                .toList();
    }

    private void judgePages(int group) throws IOException {
        RowGroupIndex index = indexOf(group);
        IdentityHashMap<Column, PageCursor> cursors = new IdentityHashMap<>();
        pages.startGroup();
        for (ChunkIndex chunk : pagesOf(index)) {
            PageCursor cursor = PageCursor.open(chunk, pages);
            if (cursor != null) {
                cursors.put(chunk.field().column(), cursor);
            } else {
                findings.divisible.clear(group);
            }
        }
        if (cursors.isEmpty()) {
            return;
        }
        Pieces pieces = new Pieces(index, footer.rowGroups().get(group), cursors);
        List<RowRange> kept = new ArrayList<>();
        Set<String> blamed = new LinkedHashSet<>();
        while (pieces.next()) {
            Skip skip = evaluator.byStatistics(pieces, Skip.Reason.ROW_GROUP_STATISTICS);
            if (skip == null) {
                Ranges.append(kept, pieces.rows());
            } else {
                blamed.addAll(skip.columns());
            }
            if (evaluator.keptForNaN()) {
                notes.add("some pages are kept only because they may hold a NaN, which their bounds leave out");
            }
            if (skip == null && evaluator.allMatch()) {
                findings.allMatch(pieces.rows());
            }
        }
        findings.rowsLeft.put(group, kept);
        if (kept.isEmpty()) {
            skips[group] = new Skip(Skip.Reason.ROW_GROUP_STATISTICS, List.copyOf(blamed));
        }
    }
}

package io.rowsieve.orc;

import static io.rowsieve.predicate.RowPredicate.column;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.tests.support.Literals;
import io.rowsieve.tests.support.OrcScan;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** A file from the real C++ writer, with awkward values of every type in row groups of two. orc-core's scan judges. */
class CppWriterTest {
    @Test
    void everyStoredValueIsFound() throws IOException {
        byte[] file;
        try (InputStream in = CppWriterTest.class.getResourceAsStream("/cpp/edge-values.orc")) {
            file = in.readAllBytes();
        }
        List<Map<String, Object>> rows = OrcScan.rows(file);
        List<String> lost = new ArrayList<>();
        Set<String> prunedByBounds = new TreeSet<>();
        Set<String> prunedByFilter = new TreeSet<>();
        try (OrcPruner pruner = OrcPruner.wrap(Memory.wrap(file)).cacheIndexes(1 << 24)) {
            for (Column column : pruner.columns()) {
                for (RowPredicate predicate : predicatesOn(column.name(), rows)) {
                    FileSelection selection = pruner.prune(predicate);
                    for (int row = 0; row < rows.size(); row++) {
                        Skip skip = selection.skip(row / 2).orElse(null);
                        if (skip != null) {
                            (skip.reason() == Skip.Reason.BLOOM_FILTER ? prunedByFilter : prunedByBounds)
                                    .add(column.name());
                            if (FullScan.matches(predicate, rows.get(row))) {
                                lost.add(predicate + " lost row " + row + " to the " + skip);
                                break;
                            }
                        }
                    }
                }
            }
            assertEquals(List.of(), lost);
            assertEquals(pruner.columns().size(), prunedByBounds.size());
            assertTrue(
                    prunedByFilter.containsAll(
                            Set.of("i16", "i32", "i64", "f64", "text", "varying", "blob", "price", "day", "clock")),
                    prunedByFilter::toString);
        }
    }

    private static Set<RowPredicate> predicatesOn(String name, List<Map<String, Object>> rows) {
        ColumnRef column = column(name);
        Set<RowPredicate> predicates = new LinkedHashSet<>(List.of(column.isNull()));
        for (Map<String, Object> row : rows) {
            Literal stored = Literals.of(row.get(name));
            for (RowPredicate.Operator operator : RowPredicate.Operator.values()) {
                RowPredicate comparison = new RowPredicate.Comparison(column, operator, stored);
                predicates.addAll(List.of(comparison, comparison.negate()));
            }
        }
        return predicates;
    }
}

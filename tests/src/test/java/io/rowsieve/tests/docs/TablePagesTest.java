package io.rowsieve.tests.docs;

import static io.rowsieve.tests.support.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.table.BatchPredicate;
import io.rowsieve.predicate.table.ColumnStatistics;
import io.rowsieve.predicate.table.ColumnType;
import io.rowsieve.predicate.table.StatisticsPruner;
import io.rowsieve.predicate.table.StatisticsPruner.Match;
import io.rowsieve.predicate.table.TableSchema;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The code on the pages about evaluating and about a caller's statistics, and what they say of it. */
class TablePagesTest {
    private static final TableSchema SCHEMA = TableSchema.builder()
            .add("id", ColumnType.INTEGER)
            .add("region", ColumnType.BYTES)
            .add(List.of("price", "net"), ColumnType.DOUBLE, 7)
            .build();

    @Test
    void evaluates() {
        Keys cents = Keys.longs(new long[] {999, 1000, 4500, 7000});
        Keys statuses = Keys.copyOf(new String[] {"open", "open", null, "held"});
        Selection rows = new Selection();
        // docs:begin batch-predicate
        TableSchema schema = TableSchema.builder()
                .add("total", ColumnType.decimal(12, 2))
                .add("status", ColumnType.BYTES)
                .build();
        BatchPredicate where = BatchPredicate.bind(RowPredicate.parse("total >= 10 AND status <> 'held'"), schema);

        rows.selectAll(cents.size()); // for each batch
        where.narrow(new Keys[] {cents, statuses}, rows);
        // docs:end
        assertArrayEquals(new int[] {1}, rows.toRowIds());
    }

    @Test
    void prunesByAManifest() {
        TableSchema schema = SCHEMA;
        // docs:begin statistics-pruner
        StatisticsPruner pruner = StatisticsPruner.bind(RowPredicate.parse("id > 100 AND region = 'eu'"), schema);

        Match match = pruner.judge(column -> switch (column.name()) { // for each file
            case "region" -> ColumnStatistics.of(Literal.of("eu"));
            case "id" ->
                ColumnStatistics.UNKNOWN
                        .withBounds(Literal.of(200), Literal.of(299))
                        .withNulls(0, 5000);
            default -> ColumnStatistics.UNKNOWN;
        }); // ALL
        // docs:end
        assertEquals(Match.ALL, match);
    }

    @Test
    void whatIsInDoubtMayMatch() {
        ColumnStatistics ones = ColumnStatistics.UNKNOWN.withBounds(Literal.of(1), Literal.of(1));
        assertEquals(Match.MAYBE, judge("id = 1", ones));
        assertEquals(Match.NONE, judge("id = 2", ones));
        assertEquals(Match.MAYBE, judge("id = 2", ones.withBounds(Literal.of(9), Literal.of(5))));
        assertEquals(Match.MAYBE, judge("id = 2", ones.withBounds(Literal.of("9"), Literal.of(9))));
        assertEquals(Match.MAYBE, judge("id = 1 AND UNKNOWN", ones.withNulls(0, 1)));
        assertEquals(
                Match.MAYBE,
                judge(
                        "id NOT IN (2, NULL) OR id = 3",
                        ones.withBounds(Literal.of(1), Literal.of(3)).withNulls(0, 2)));
        assertRefused("3 of 2 rows cannot be null", () -> ones.withNulls(3, 2));

        // A negative NaN is below the minimum in one order, and any NaN above the maximum in another.
        assertEquals(Match.MAYBE, judge("#7 < 0", ones));
        assertEquals(Match.NONE, judge("price.net < 0", ones.withoutNans()));
        for (NanOrder order : NanOrder.values()) {
            Match below = StatisticsPruner.bind(RowPredicate.parse("#7 < 0"), SCHEMA, order)
                    .judge(column -> ones);
            Match above = StatisticsPruner.bind(RowPredicate.parse("#7 > 2"), SCHEMA, order)
                    .judge(column -> ones);
            assertEquals(order == NanOrder.TOTAL ? Match.MAYBE : Match.NONE, below);
            assertEquals(order == NanOrder.UNORDERED ? Match.NONE : Match.MAYBE, above);
        }
    }

    private static Match judge(String sql, ColumnStatistics statistics) {
        return StatisticsPruner.bind(RowPredicate.parse(sql), SCHEMA).judge(column -> statistics);
    }
}

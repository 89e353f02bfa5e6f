package io.rowsieve.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.MissingColumns;
import io.rowsieve.predicate.RowPredicate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table whose column {@code id} was dropped and added again, so that the name now means another column. */
class TimeTravelTest {
    private static final Expression FILTER = Expressions.greaterThanOrEqual("id", 7L);

    private Table table;
    private long snapshot;

    @BeforeEach
    void dropAndAddTheColumn(@TempDir Path folder) throws IOException {
        LocalTable local = new LocalTable(folder, 2);
        table = local.table;
        local.append(7, 2);
        snapshot = table.currentSnapshot().snapshotId();
        table.manageSnapshots().createTag("before", snapshot).commit();
        local.append(0, 3);
        table.updateSchema()
                .addColumn("other", Types.LongType.get())
                .deleteColumn("id")
                .commit();
        table.updateSchema().addColumn("id", Types.LongType.get()).commit();
    }

    @Test
    void anOldSnapshotKeepsTheRowsThatIcebergReads() throws IOException {
        try (CloseableIterable<Record> read =
                IcebergGenerics.read(table).useSnapshot(snapshot).where(FILTER).build()) {
            assertEquals(2, StreamSupport.stream(read.spliterator(), false).count());
        }
        TableScan old = table.newScan().useSnapshot(snapshot);
        for (TableScan scan : List.of(
                old.filter(FILTER),
                old.filter(FILTER).select("id"),
                old.caseSensitive(false).filter(Expressions.greaterThanOrEqual("ID", 7L)),
                table.newScan().useRef("before").filter(FILTER))) {
            assertEquals(2, rowsKept(scan));
            assertEquals(RowPredicate.parse("#1 >= 7"), IcebergPredicates.convert(scan, scan.filter()));
        }
    }

    @Test
    void theCurrentSnapshotHasOnlyNullsUnderTheName() throws IOException {
        assertEquals(0, rowsKept(table.newScan().filter(FILTER)));
        assertEquals(5, rowsKept(table.newScan().filter(Expressions.isNull("id"))));
    }

    @Test
    void aColumnThatTheProjectionLeavesOutRulesNothingOut() throws IOException {
        TableScan scan = table.newScan().useSnapshot(snapshot).filter(FILTER);
        assertEquals(2, rowsKept(scan.project(table.schema().select("other"))));
    }

    private static long rowsKept(TableScan scan) throws IOException {
        long rows = 0;
        try (CloseableIterable<FileScanTask> tasks = scan.planFiles()) {
            for (FileScanTask task : tasks) {
                try (ParquetPruner file = ParquetPruner.open(Path.of(task.file().location()))) {
                    // docs:begin iceberg-prune
                    RowPredicate predicate = IcebergPredicates.convert(scan, task.residual());
                    FileSelection selection =
                            file.missingColumns(MissingColumns.NULL).prune(predicate);
                    // docs:end
                    rows += selection.rowsToRead();
                }
            }
        }
        return rows;
    }
}

package io.rowsieve.jmh;

import io.rowsieve.iceberg.BatchDeletes;
import io.rowsieve.iceberg.DeletionVectorIndex;
import io.rowsieve.jmh.Deletions.GapFiller;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.DeleteFilter;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.util.Pair;
import org.openjdk.jmh.annotations.Param;

/**
 * The contract of Iceberg's {@code buildRowIdMapping}, through our adapter and by Iceberg's range walk. Each side
 * allocates the array of every batch, and counts the deleted rows one call at a time.
 */
@SuppressWarnings("NullAway.Init")
public class DeletesAdapterBenchmark extends RowIdContest {
    @Param({"0.5", "6.1", "12", "50", "runs"})
    public String deleted;

    private final BatchDeletes adapter = BatchDeletes.create();
    private Deletions deletions;
    private DeleteFilter<StructLike> peerFilter;
    private DeleteFilter<StructLike> ourFilter;

    @Override
    protected void preparePeer() {
        deletions = new Deletions(Deletions.ROWS, deleted);
        peerFilter = new LoadedFilter(deletions.index());
        startPass(Deletions.ROWS, Deletions.BATCH);
    }

    @Override
    protected void prepareOurs() {
        ourFilter = new LoadedFilter(DeletionVectorIndex.wrap(deletions.wrap(deletions.copyFrame(offHeap))));
    }

    @Override
    protected int oursAt(int first) {
        Pair<int[], Integer> mapping = adapter.buildRowIdMapping(
                row -> {
                    throw new AssertionError("there are no equality deletes");
                },
                ourFilter,
                first,
                batchSize);
        rowIds =
                Objects.requireNonNull(mapping, "every batch has a deleted row").first();
        return mapping.second();
    }

    @Override
    protected int peerAt(int first) {
        rowIds = new int[batchSize];
        GapFiller filler = new GapFiller(first, rowIds);
        DeleteFilter<StructLike> filter = peerFilter;
        filter.deletedRowPositions().forEachInRange(first, (long) first + batchSize, position -> {
            filler.accept(position);
            filter.incrementDeleteCount();
        });
        return filler.fillUpTo(batchSize);
    }

    /** A filter whose position deletes are already loaded. */
    private static final class LoadedFilter extends DeleteFilter<StructLike> {
        private final PositionDeleteIndex index;

        LoadedFilter(PositionDeleteIndex index) {
            super("data.parquet", List.of(), new Schema(), new Schema());
            this.index = index;
        }

        @Override
        public PositionDeleteIndex deletedRowPositions() {
            return index;
        }

        @Override
        protected StructLike asStructLike(StructLike row) {
            return row;
        }

        @Override
        protected InputFile getInputFile(String location) {
            throw new AssertionError("no file is read");
        }
    }
}

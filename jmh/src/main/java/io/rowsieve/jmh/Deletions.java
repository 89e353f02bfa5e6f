package io.rowsieve.jmh;

import io.rowsieve.Allocator;
import io.rowsieve.DeletionVector;
import io.rowsieve.Memory;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.CloseableIterable;
import org.roaringbitmap.RoaringBitmap;

/** A deletion vector written by Iceberg, and the two ways in which Iceberg's batch reader turns it into row ids. */
public final class Deletions {
    /** The rows of the data file. */
    public static final int ROWS = 5_000_000;

    /** The batch size of Iceberg's vectorized reader. */
    public static final int BATCH = 5000;

    private static final int LONGEST_RUN = 256;
    private static final int LONGEST_GAP = 2048;

    private final byte[] frame;
    private final DeleteFile file;
    private final PositionDeleteIndex index;

    /** Deletes a percentage of the rows at random or, given {@code runs}, about 11% of them in runs of up to 256. */
    Deletions(int rows, String pattern) {
        PositionDeleteIndex written = Deletes.toPositionIndex(CloseableIterable.empty());
        SplittableRandom random = new SplittableRandom(1);
        if (pattern.equals("runs")) {
            long start = random.nextInt(LONGEST_GAP);
            while (start < rows) {
                long end = Math.min(rows, start + 1 + random.nextInt(LONGEST_RUN));
                written.delete(start, end);
                start = end + 1 + random.nextInt(LONGEST_GAP);
            }
        } else {
            double share = Double.parseDouble(pattern) / 100;
            for (int position = 0; position < rows; position++) {
                if (random.nextDouble() < share) {
                    written.delete(position);
                }
            }
        }
        ByteBuffer serialized = written.serialize();
        frame = new byte[serialized.remaining()];
        serialized.get(frame);
        file = FileMetadata.deleteFileBuilder(PartitionSpec.unpartitioned())
                .ofPositionDeletes()
                .withFormat(FileFormat.PUFFIN)
                .withPath("deletes.puffin")
                .withReferencedDataFile("data.parquet")
                .withFileSizeInBytes(frame.length)
                .withContentOffset(0)
                .withContentSizeInBytes(frame.length)
                .withRecordCount(written.cardinality())
                .build();
        index = deserialize();
    }

    PositionDeleteIndex deserialize() {
        return PositionDeleteIndex.deserialize(frame, file);
    }

    PositionDeleteIndex index() {
        return index;
    }

    /** The same positions, as Iceberg holds them inside its index. */
    RoaringBitmap toRoaring() {
        RoaringBitmap bitmap = new RoaringBitmap();
        index.forEach(position -> bitmap.add((int) position));
        bitmap.runOptimize();
        return bitmap;
    }

    Memory copyFrame(Allocator allocator) {
        return Data.copy(frame, allocator);
    }

    /** Opens a copy of the frame with the checks that {@link #deserialize} makes. */
    DeletionVector wrap(Memory copy) {
        return DeletionVector.wrap(copy, file.recordCount());
    }

    /** Iceberg 1.12's way: a range walk that fills in the live rows between one deleted position and the next. */
    int walkRange(long first, int size, int[] rowIds) {
        GapFiller filler = new GapFiller(first, rowIds);
        index.forEachInRange(first, first + size, filler);
        return filler.fillUpTo(size);
    }

    /** The way of earlier versions, and of any scan with equality deletes: one question a row. */
    int askEachRow(long first, int size, int[] rowIds) {
        PositionDeleteIndex deleted = index;
        int live = 0;
        for (int row = 0; row < size; row++) {
            if (!deleted.isDeleted(first + row)) {
                rowIds[live++] = row;
            }
        }
        return live;
    }

    /** Lists the live rows, given the deleted positions in ascending order. */
    static final class GapFiller implements LongConsumer {
        private final long first;
        private final int[] rowIds;
        private int nextRow;
        private int live;

        GapFiller(long first, int[] rowIds) {
            this.first = first;
            this.rowIds = rowIds;
        }

        @Override
        public void accept(long position) {
            int row = (int) (position - first);
            fillUpTo(row);
            nextRow = row + 1;
        }

        int fillUpTo(int end) {
            int count = live;
            for (int row = nextRow; row < end; row++) {
                rowIds[count++] = row;
            }
            live = count;
            return count;
        }
    }
}

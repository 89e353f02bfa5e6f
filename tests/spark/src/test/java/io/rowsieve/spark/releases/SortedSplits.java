package io.rowsieve.spark.releases;

import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.SortDirection;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.HasPartitionKey;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportOrdering;
import org.apache.spark.sql.connector.read.SupportsReportPartitioning;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.partitioning.KeyGroupedPartitioning;
import org.apache.spark.sql.connector.read.partitioning.Partitioning;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * A columnar table that is partitioned by {@code part}. Each part holds every {@code id} from 0 to {@link #IDS}, dealt
 * in turn to sorted splits, so that a join on both columns can merge the splits and need not sort.
 */
public final class SortedSplits implements TableProvider, SupportsRead {
    public static final int PARTS = 2;
    public static final int IDS = 2_400;

    private static final int SPLITS_OF_A_PART = 4;
    private static final int BATCH_ROWS = 200;
    private static final StructType SCHEMA =
            new StructType().add("part", "int").add("id", "bigint").add("digit", "int");

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return SCHEMA;
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        return this;
    }

    @Override
    public String name() {
        return "sorted_splits";
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 3.5 needs it.
    public StructType schema() {
        return SCHEMA;
    }

    @Override
    public Transform[] partitioning() {
        return new Transform[] {Expressions.identity("part")};
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return WholeScan::new;
    }

    private final class WholeScan
            implements Batch, SupportsReportPartitioning, SupportsReportOrdering, SupportsReportStatistics {
        @Override
        public StructType readSchema() {
            return SCHEMA;
        }

        @Override
        public Batch toBatch() {
            return this;
        }

        @Override
        public InputPartition[] planInputPartitions() {
            return IntStream.range(0, PARTS * SPLITS_OF_A_PART)
                    .mapToObj(i -> new Split(i / SPLITS_OF_A_PART, i % SPLITS_OF_A_PART))
                    .toArray(InputPartition[]::new);
        }

        @Override
        public PartitionReaderFactory createReaderFactory() {
            return new BatchesOnly();
        }

        @Override
        public Partitioning outputPartitioning() {
            return new KeyGroupedPartitioning(partitioning(), PARTS * SPLITS_OF_A_PART);
        }

        @Override
        public SortOrder[] outputOrdering() {
            return new SortOrder[] {ascending("part"), ascending("id")};
        }

        @Override
        public Statistics estimateStatistics() {
            return new Size(OptionalLong.of(16 * PARTS * IDS), OptionalLong.of(PARTS * IDS));
        }
    }

    private static SortOrder ascending(String column) {
        return Expressions.sort(Expressions.column(column), SortDirection.ASCENDING);
    }

    private record Size(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

    private record Split(int part, int firstId) implements HasPartitionKey {
        @Override
        public InternalRow partitionKey() {
            return new GenericInternalRow(new Object[] {part});
        }
    }

    private record BatchesOnly() implements PartitionReaderFactory {
        @Override
        public boolean supportColumnarReads(InputPartition split) {
            return true;
        }

        @Override
        public PartitionReader<InternalRow> createReader(InputPartition split) {
            throw new UnsupportedOperationException();
        }

        @Override
        public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition split) {
            return new SplitReader((Split) split);
        }
    }

    /** Refills one batch, as real readers do. */
    private static final class SplitReader implements PartitionReader<ColumnarBatch> {
        private final OnHeapColumnVector[] columns = OnHeapColumnVector.allocateColumns(BATCH_ROWS, SCHEMA);
        private final int part;
        private int nextId;

        SplitReader(Split split) {
            part = split.part();
            nextId = split.firstId();
        }

        @Override
        public boolean next() {
            if (nextId >= IDS) {
                return false;
            }
            for (int row = 0; row < BATCH_ROWS; row++, nextId += SPLITS_OF_A_PART) {
                columns[0].putInt(row, part);
                columns[1].putLong(row, nextId);
                columns[2].putInt(row, nextId % 5);
            }
            return true;
        }

        @Override
        public ColumnarBatch get() {
            return new ColumnarBatch(columns, BATCH_ROWS);
        }

        @Override
        public void close() {}
    }
}

package io.rowsieve.jmh;

import io.rowsieve.Keys;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.table.BatchPredicate;
import io.rowsieve.predicate.table.ColumnType;
import io.rowsieve.predicate.table.TableSchema;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.filter.BatchFilter;
import org.apache.orc.impl.OrcFilterContextImpl;
import org.apache.orc.impl.filter.FilterFactory;
import org.openjdk.jmh.annotations.Param;

/** A predicate on batches, against orc-core's vectorized filters. Both sides read the very same batches of orc-core's. */
@SuppressWarnings("NullAway.Init")
public class PredicateBenchmark extends RowIdContest {
    @Param
    public Condition condition;

    /** The percentage of nulls in each column. */
    @Param({"0", "10"})
    public int nulls;

    @Param({"5", "50"})
    public int hits;

    protected VectorizedRowBatch[] batches;

    private BatchFilter filter;
    private OrcFilterContextImpl context;
    private BatchPredicate predicate;
    private Keys[][] columns;

    @Override
    protected void preparePeer() {
        startPass(Data.PROBES, Data.BATCH);
        TypeDescription schema = TypeDescription.createStruct();
        for (String name : condition.columns) {
            schema.addField(
                    name,
                    TypeDescription.fromString(name.equals("s") ? "string" : name.equals("x") ? "double" : "bigint"));
        }
        batches = new VectorizedRowBatch[Data.PROBES / batchSize];
        Arrays.setAll(batches, batch -> schema.createRowBatch(batchSize));
        for (int column = 0; column < condition.columns.size(); column++) {
            fill(column);
        }
        for (VectorizedRowBatch batch : batches) {
            batch.selected = rowIds;
        }
        Reader.Options options = new Reader.Options()
                .searchArgument(condition.passing(hits).argument(), new String[0])
                .allowSARGToFilter(true);
        filter = Objects.requireNonNull(FilterFactory.createBatchFilter(
                options, schema, true, OrcFile.Version.CURRENT, false, "", new Configuration(false)));
        context = new OrcFilterContextImpl(schema, true);
    }

    @Override
    protected void prepareOurs() {
        TableSchema.Builder schema = TableSchema.builder();
        for (String name : condition.columns) {
            schema.add(
                    name,
                    name.equals("s") ? ColumnType.BYTES : name.equals("x") ? ColumnType.DOUBLE : ColumnType.INTEGER);
        }
        predicate =
                BatchPredicate.bind(RowPredicate.parse(condition.passing(hits).sql()), schema.build());
        columns = Arrays.stream(batches)
                .map(batch -> Arrays.stream(batch.cols)
                        .map(PredicateBenchmark::keysOf)
                        .toArray(Keys[]::new))
                .toArray(Keys[][]::new);
    }

    @Override
    protected void checkOutputs() {
        super.checkOutputs();
        double percent = 100.0 * peerAt(0) / batchSize;
        require(percent > hits * 0.5 && percent < hits * 1.3, percent + "% of the rows pass");
    }

    @Override
    protected int oursAt(int first) {
        rows.selectAll(batchSize);
        predicate.narrow(columns[first / batchSize], rows);
        return rows.toRowIds(rowIds);
    }

    @Override
    protected int peerAt(int first) {
        VectorizedRowBatch batch = batches[first / batchSize];
        batch.size = batchSize;
        batch.selectedInUse = false;
        filter.accept(context.setBatch(batch));
        return batch.size;
    }

    private void fill(int column) {
        String name = condition.columns.get(column);
        SplittableRandom random = new SplittableRandom(name.hashCode());
        long[] keys = Data.probes(Data.PROBES, name.equals("s") ? 1 : Condition.LISTED, hits);
        for (int first = 0; first < Data.PROBES; first += batchSize) {
            ColumnVector vector = batches[first / batchSize].cols[column];
            vector.init();
            vector.noNulls = nulls == 0;
            byte[][] texts = name.equals("s")
                    ? JoinKeys.strings(Arrays.copyOfRange(keys, first, first + batchSize))
                    : new byte[0][];
            // orc-core's reader points the rows of a batch into one buffer.
            byte[] buffer =
                    new byte[Arrays.stream(texts).mapToInt(text -> text.length).sum()];
            for (int row = 0, at = 0; row < batchSize; row++) {
                vector.isNull[row] = random.nextInt(100) < nulls;
                if (vector instanceof LongColumnVector longs) {
                    longs.vector[row] = name.equals("k") ? keys[first + row] : random.nextLong(Condition.SPAN);
                } else if (vector instanceof DoubleColumnVector doubles) {
                    doubles.vector[row] = random.nextDouble();
                } else if (!vector.isNull[row]) {
                    System.arraycopy(texts[row], 0, buffer, at, texts[row].length);
                    ((BytesColumnVector) vector).setRef(row, buffer, at, texts[row].length);
                    at += texts[row].length;
                }
            }
        }
    }

    private static Keys keysOf(ColumnVector vector) {
        Keys keys;
        if (vector instanceof BytesColumnVector texts) {
            keys = Keys.ranges(texts.start, texts.length, texts.vector);
        } else {
            keys = vector instanceof LongColumnVector longs
                    ? Keys.longs(longs.vector)
                    : Keys.doubles(((DoubleColumnVector) vector).vector);
        }
        return vector.noNulls ? keys : keys.withNulls(vector.isNull);
    }
}

package io.rowsieve.spark.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.util.List;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** A {@link KeyReader} for a key of one column or several. For one thread. */
public final class TupleReader {
    private final List<KeyReader> readers;

    public TupleReader(List<KeyColumn> key) {
        readers = key.stream()
                .map(part -> part.storage().isBytes() ? new BytesReader(part) : new IntegerReader(part))
                .toList();
    }

    public Keys read(ColumnarBatch batch, Selection wanted) {
        if (readers.size() == 1) {
            return readers.get(0).read(batch, wanted);
        }
        return Keys.of(readers.stream().map(part -> part.read(batch, wanted)).toArray(Keys[]::new));
    }

    /** Returns those of the rows whose keys {@link #read} would fail on. It is slow. */
    public Selection unreadable(ColumnarBatch batch, Selection rows) {
        Selection unreadable = new Selection();
        unreadable.selectNone(rows.size());
        for (int row : rows.toRowIds()) {
            if (!readers.stream().allMatch(part -> part.canRead(batch, row))) {
                unreadable.select(row);
            }
        }
        return unreadable;
    }
}

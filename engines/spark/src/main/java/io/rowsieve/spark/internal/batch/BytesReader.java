package io.rowsieve.spark.internal.batch;

import io.rowsieve.KeyPacker;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.util.Arrays;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Reads strings, binary values and decimals of over 18 digits, by packing their bytes end to end. */
final class BytesReader extends KeyReader {
    private final KeyPacker entries = new KeyPacker();

    /** An off-heap value on its way to the packer. */
    private byte[] buffer = new byte[0];

    private int[] entryOfRow = new int[0];
    /** For each dictionary id, 1 + its entry in this batch, or 0. */
    private int[] entryOfId = new int[0];

    private int[] idOfEntry = new int[0];

    BytesReader(KeyColumn column) {
        super(column);
    }

    @Override
    Keys readValues(ColumnVector vector, Selection rows) {
        int size = rows.size();
        if (entryOfRow.length < size) {
            entryOfRow = new int[size];
            idOfEntry = new int[size];
        }
        entries.clear();
        if (vector instanceof WritableColumnVector coded && coded.hasDictionary() && !rows.isEmpty()) {
            return readDistinct(coded, rows);
        }
        for (int row = 0; row < size; row++) {
            append(rows.isSelected(row) ? decode(vector, row) : UTF8String.EMPTY_UTF8);
        }
        return entries.keys();
    }

    /**
     * Decodes each value that the batch uses once. Spark does not show the dictionary, nor when it changes, so nothing
     * is kept for the next batch.
     */
    private Keys readDistinct(WritableColumnVector vector, Selection rows) {
        WritableColumnVector ids = vector.getDictionaryIds();
        try {
            for (int row = 0; row < rows.size(); row++) {
                entryOfRow[row] = rows.isSelected(row) ? entryFor(ids.getDictId(row), vector, row) : 0;
            }
        } finally {
            for (int entry = 0; entry < entries.size(); entry++) {
                entryOfId[idOfEntry[entry]] = 0;
            }
        }
        return Keys.dictionary(Keys.ints(entryOfRow).slice(0, rows.size()), entries.keys());
    }

    private int entryFor(int id, ColumnVector vector, int row) {
        if (id >= entryOfId.length || entryOfId[id] == 0) {
            // Decoding comes first: it fails on a damaged id, which must not size the table.
            append(decode(vector, row));
            if (id >= entryOfId.length) {
                entryOfId = Arrays.copyOf(entryOfId, Math.max(id + 1, 2 * entryOfId.length));
            }
            idOfEntry[entries.size() - 1] = id;
            entryOfId[id] = entries.size();
        }
        return entryOfId[id] - 1;
    }

    /** A {@link UTF8String} serves as a view of any bytes, on or off the heap. */
    @Override
    UTF8String decode(ColumnVector vector, int row) {
        return switch (column.storage()) {
            case STRING -> vector.getUTF8String(row);
            case BINARY -> UTF8String.fromBytes(vector.getBinary(row));
            default ->
                UTF8String.fromBytes(decimalAt(vector, row)
                        .toJavaBigDecimal()
                        .unscaledValue()
                        .toByteArray());
        };
    }

    private void append(UTF8String value) {
        int length = value.numBytes();
        if (value.getBaseObject() instanceof byte[] array) {
            entries.addBytes(array, (int) (value.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET), length);
            return;
        }
        if (buffer.length < length) {
            buffer = new byte[length];
        }
        value.writeToMemory(buffer, Platform.BYTE_ARRAY_OFFSET);
        entries.addBytes(buffer, 0, length);
    }
}

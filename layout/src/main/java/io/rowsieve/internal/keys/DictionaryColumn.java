package io.rowsieve.internal.keys;

import io.rowsieve.Keys;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;

/** Ids that each name one of the elements {@code [firstEntry, firstEntry + entryCount)} of another column. */
public record DictionaryColumn(FixedColumn ids, FlatColumn entries, int firstEntry, int entryCount) implements Column {
    /** The id, once it is found to name an entry. */
    public static int checkedId(long id, int entryCount, int row) {
        if (id < 0 || id >= entryCount) {
            throw new IllegalArgumentException(
                    "the dictionary id " + id + " of row " + row + " is outside the " + entryCount + " entries");
        }
        return (int) id;
    }

    @Override
    public Keys.Type type() {
        return entries.type();
    }

    @Override
    public Validity validity() {
        return ids.validity();
    }

    @Override
    public FlatColumn flat() {
        return entries;
    }

    @Override
    public Column withValidity(Validity validity) {
        return new DictionaryColumn(ids.withValidity(validity), entries, firstEntry, entryCount);
    }

    @Override
    public Column runtimeHashed() {
        return withFlat(entries.runtimeHashed());
    }

    @Override
    public Column withFlat(FlatColumn flat) {
        return new DictionaryColumn(ids, flat, firstEntry, entryCount);
    }

    @Override
    public boolean mayHoldBadKeys() {
        return true;
    }

    @Override
    public boolean nullIsKey() {
        return entries.nullIsKey();
    }

    @Override
    public void checkFits(FilterShape shape) {
        entries.checkFits(shape);
    }

    @Override
    public void checkAccessible() {
        ids.checkAccessible();
        entries.checkAccessible();
    }

    @Override
    public boolean overlaps(int first, int count, Bytes other) {
        return ids.overlaps(first, count, other) || entries.overlaps(firstEntry, entryCount, other);
    }

    @Override
    public boolean isNull(int first, int row) {
        return ids.isNull(first, row) || entries.isNull(entryOf(first, row), 0);
    }

    @Override
    public long number(int first, int row) {
        return entries.number(entryOf(first, row), 0);
    }

    @Override
    public byte[] bytes(int first, int row) {
        return entries.bytes(entryOf(first, row), 0);
    }

    private int entryOf(int first, int row) {
        return firstEntry + checkedId(ids.number(first, row), entryCount, row);
    }
}

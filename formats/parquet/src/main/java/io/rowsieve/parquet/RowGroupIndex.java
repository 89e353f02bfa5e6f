package io.rowsieve.parquet;

import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.MalformedDataException;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.index.GroupIndex;
import io.rowsieve.predicate.internal.index.Statistics;
import java.io.IOException;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The statistics, filters and dictionaries of one row group. A column's chunk is decoded when it is first asked for. */
final class RowGroupIndex implements GroupIndex {
    private final Footer footer;
    private final int group;
    private final Notes notes;
    private final FilterLoader filters;
    private final DictionaryLoader dictionaries;
    private final IdentityHashMap<Column, @Nullable ChunkIndex> chunks = new IdentityHashMap<>(4);

    RowGroupIndex(FilterLoader filters, DictionaryLoader dictionaries, Footer footer, int group, Notes notes) {
        this.footer = footer;
        this.group = group;
        this.notes = notes;
        this.filters = filters;
        this.dictionaries = dictionaries;
        filters.startGroup();
        dictionaries.startGroup();
    }

    /** Returns null if nothing of the column's chunk is believed. */
    @Nullable
    ChunkIndex chunk(Column column) {
        if (!chunks.containsKey(column)) {
            chunks.put(column, ChunkIndex.of(footer, footer.schema().field(column), group, notes));
        }
        return chunks.get(column);
    }

    @Override
    public void statistics(Column column, Statistics into) {
        ChunkIndex chunk = chunk(column);
        if (chunk != null) {
            chunk.addStatistics(into);
        }
    }

    boolean hasPages(Column column) {
        ChunkIndex chunk = chunk(column);
        return chunk != null && chunk.hasPages();
    }

    /** Returns the column's chunk if it has a filter that can be believed. Reads nothing. */
    @Nullable
    ColumnChunk chunkWithFilter(Column column) {
        ChunkIndex chunk = chunk(column);
        return chunk != null && chunk.hasFilter() ? chunk.claims() : null;
    }

    @Override
    public @Nullable BloomFilter filter(Column column) throws IOException {
        ColumnChunk chunk = chunkWithFilter(column);
        try {
            return chunk == null ? null : filters.load(chunk);
        } catch (MalformedDataException e) {
            notes.add("the filter of " + column.name() + " in row group " + group + " is ignored: " + e.problem());
            return null;
        }
    }

    /** Whether the footer says that the column has one, believed or not. It leaves no note. */
    boolean claimsDictionary(Column column) {
        ChunkIndex chunk = chunk(column);
        return chunk != null && chunk.claims().isWhollyInDictionary();
    }

    @Override
    public boolean hasDictionary(Column column) {
        ChunkIndex chunk = chunk(column);
        return chunk != null && chunk.hasDictionary();
    }

    @Override
    public @Nullable Keys dictionary(Column column) throws IOException {
        ChunkIndex chunk = chunk(column);
        try {
            return chunk == null || !chunk.hasDictionary()
                    ? null
                    : dictionaries.load(chunk.claims(), chunk.field().type());
        } catch (MalformedDataException e) {
            notes.add("the dictionary of " + column.name() + " in row group " + group + " is ignored: " + e.problem());
            return null;
        }
    }
}

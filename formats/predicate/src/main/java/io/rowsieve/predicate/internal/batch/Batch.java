package io.rowsieve.predicate.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.internal.Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The working space in which steps narrow one batch after another. For one thread. */
public final class Batch {
    /** The rows that are still in question. Every test runs on this selection, so that only it needs scratch space. */
    final Selection rows = new Selection();

    /** The rows that the batch came with. */
    final Selection offered = new Selection();

    /** Counts the batches. */
    long number;

    private final List<Selection> saved = new ArrayList<>();
    private int depth;
    private final @Nullable Keys[] columns;
    private @Nullable IntFunction<Keys> source;

    /** For a predicate that names so many columns. */
    public Batch(int slots) {
        columns = new Keys[slots];
    }

    /**
     * Keeps the rows that pass, or changes nothing if it throws.
     *
     * @param columnOfSlot is asked at most once for each, when a term first needs it. The keys have the selection's size
     */
    public void narrow(Program program, IntFunction<Keys> columnOfSlot, Selection selection) {
        number++;
        depth = 0;
        offered.copyFrom(selection);
        rows.copyFrom(selection);
        source = columnOfSlot;
        try {
            program.root.narrow(this);
        } finally {
            source = null;
            Arrays.fill(columns, null);
        }
        Access.get().setVerdictOnNull(rows, program.root.passesNull());
        selection.and(rows);
    }

    Keys column(int slot) {
        Keys keys = columns[slot];
        if (keys == null) {
            keys = Objects.requireNonNull(source).apply(slot);
            columns[slot] = keys;
        }
        return keys;
    }

    /** Pushes a copy of the rows on a stack, and returns it for the caller to change. */
    Selection saveRows() {
        if (depth == saved.size()) {
            saved.add(new Selection());
        }
        Selection copy = saved.get(depth++);
        copy.copyFrom(rows);
        return copy;
    }

    /** Pops the last copy, which becomes the rows. */
    void restoreRows() {
        rows.copyFrom(saved.get(--depth));
    }
}

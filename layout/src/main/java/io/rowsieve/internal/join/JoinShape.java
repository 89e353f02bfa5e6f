package io.rowsieve.internal.join;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;
import java.util.List;

/**
 * What a join filter's header says of its keys, whatever their form.
 *
 * @param columns none if the builder never saw a batch
 * @param keyCount how many keys were added, repeats included. A null of a single column is not counted
 * @param hasNull whether the key is one null-safe column, and a null was added
 * @param hasBounds whether the key is one column of numbers that all fit a long, and there is any
 * @param min the least of them, or 0 without bounds
 * @param max the greatest
 */
public record JoinShape(
        List<JoinColumn> columns, long keyCount, boolean hasNull, boolean hasBounds, long min, long max) {
    /** 1 GiB, so that the bytes fit an array. */
    public static final int MAX_WORDS = 1 << 27;

    /** Whether each key's code is its value, and no hash of it. */
    public boolean codesAreKeys() {
        return JoinColumn.isOneNumber(columns) ? hasBounds : JoinColumn.codesMayBeKeys(columns);
    }

    /** Bounds that span half of all longs are those of random keys, and would rule out next to nothing. */
    boolean hasUsefulBounds() {
        return hasBounds && max - min >= 0;
    }

    /** Whether useful bounds rule out all of a chunk's codes, none of which is then alive. They leave their verdicts. */
    boolean rulesOutAll(Lanes lanes, Chunk chunk) {
        if (!hasUsefulBounds()) {
            return false;
        }
        lanes.testBounds(chunk, min, max);
        if (Masks.count(chunk.verdicts, 0, Masks.wordsFor(chunk.count)) > 0) {
            return false;
        }
        Arrays.fill(chunk.alive, 0);
        return true;
    }
}

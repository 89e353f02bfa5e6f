package io.rowsieve.spark.internal.skip;

import java.io.Serializable;
import java.util.Map;

/**
 * What a table's log or manifests say of one file.
 *
 * @param rows 0 if they are not known
 * @param bounds by the scan's names for its columns
 */
public record FileStatistics(long rows, Map<String, Bounds> bounds) implements Serializable {
    public static final FileStatistics UNKNOWN = new FileStatistics(0, Map.of());

    public Bounds of(String column) {
        return bounds.getOrDefault(column, Bounds.UNKNOWN);
    }
}

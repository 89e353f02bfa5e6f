package io.rowsieve.spark.internal.join.route;

/**
 * Why a side of a join has no filter. The manual lists these by name. Of several in one plan, the last in this order is told, since
 * that route came nearest to a filter.
 */
public enum Refusal {
    /** The join was planned while join filters were off, or while another engine was taking over the plan. */
    TURNED_OFF,
    NO_EQUAL_KEYS,
    /** No part of the key is a formula that we may work out, of a type that filters take. */
    UNKNOWN_KEY,
    /** The key is made on the way, or cannot pass an operator, or the side is not read by a scan that we know. */
    NO_WAY_TO_A_SCAN,
    /** No exchange of the other side has the key. */
    NO_SOURCE,

    /** The source is a branch of a union, and so lacks the other branches' keys. */
    SOURCE_IS_ONE_BRANCH,
    /** The scan would have to wait for its source, which only adaptive execution can have it do. */
    CANNOT_WAIT,
    /** The scan was not seen with the rest of its query, as when the extension was turned on after planning. */
    QUERY_NOT_SEEN,
    UNKNOWN_OPERATOR,
    STREAMING,
    /** Something records which rows reach it, or depends on their order and partitions. */
    OBSERVED,
    /** Two readers of some exchange agree only if it runs once, and any change of plan could part them. */
    SHARED_AND_UNREPEATABLE,
    /** Spark prunes partitions by a side that it would no longer find after a wait, or that it may plan once more. */
    PRUNES_PARTITIONS,
    /** An exchange between the scan and the join has another reader, which gives no filter on the same key. */
    SHARED_EXCHANGE,
    /** The source is a shuffle that could give other keys if it were computed again. */
    SOURCE_MAY_CHANGE,
    /** A top-N would have the scan read in another order than it has promised. */
    ORDERED_SCAN,

    SOURCE_TOO_LARGE,
    /** The filter is likely to pass most rows, or would only do what the join does next. */
    TOO_LITTLE_TO_GAIN,
    /** The source needs the scan's own rows, through other filters. */
    CIRCULAR,
    /** The scan has the filter of another join on much the same keys, or as many as it takes. */
    ALREADY_FILTERED,
    /** The filter was chosen, but Spark ran the scan before the source had finished. */
    NOT_READY,

    /** A row of the scan's side counts even if it has no match. */
    PRESERVED_SIDE,
    /** Spark dropped the join, as it does when a side has no rows. */
    JOIN_REMOVED;

    boolean isOfARoute() {
        return compareTo(NO_SOURCE) > 0;
    }
}

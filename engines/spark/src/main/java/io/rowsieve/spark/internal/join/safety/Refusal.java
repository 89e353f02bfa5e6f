package io.rowsieve.spark.internal.join.safety;

/** Why a filter is not known to be safe. The manual lists these by name. */
enum Refusal {
    /** A row of the scan's side counts even if it has no match. */
    PRESERVED_SIDE,
    /** The source is a branch of a union, and so lacks the other branches' keys. */
    SOURCE_IS_ONE_BRANCH,
    /** The source is a shuffle that could give other keys if it were computed again. */
    SOURCE_MAY_CHANGE,
    UNKNOWN_OPERATOR,
    STREAMING,
    /** Something records which rows reach it, or depends on their order and partitions. */
    OBSERVED,
    /** An exchange between the scan and the join has another reader. */
    SHARED_EXCHANGE,
    /** Two readers of some exchange agree only if it runs once, and any change of plan could part them. */
    SHARED_AND_UNREPEATABLE,
    /** Spark prunes partitions by a side that it would no longer find after a wait, or that it may plan once more. */
    PRUNES_PARTITIONS,
    /** The scan would have to wait for its source, which only adaptive execution can have it do. */
    CANNOT_WAIT,
    /** The scan was not seen with the rest of its query, as when the extension was turned on after planning. */
    QUERY_NOT_SEEN,
    /** A top-N would have the scan read in another order than it has promised. */
    ORDERED_SCAN
}

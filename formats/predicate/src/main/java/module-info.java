/** Predicates, their evaluation on batches, and the row selections that pruning gives. */
@SuppressWarnings("module") // The readers that use the internal packages are built after this module.
module io.rowsieve.predicate {
    requires transitive io.rowsieve.layout;
    requires static org.jspecify;

    exports io.rowsieve.predicate;
    exports io.rowsieve.predicate.table;
    exports io.rowsieve.predicate.internal.bind to
            io.rowsieve.orc,
            io.rowsieve.parquet;
    exports io.rowsieve.predicate.internal.index to
            io.rowsieve.orc,
            io.rowsieve.parquet;
    exports io.rowsieve.predicate.internal.io to
            io.rowsieve.orc,
            io.rowsieve.parquet;
    exports io.rowsieve.predicate.internal.selection to
            io.rowsieve.orc,
            io.rowsieve.parquet;
    exports io.rowsieve.predicate.internal.trust to
            io.rowsieve.orc,
            io.rowsieve.parquet;
    exports io.rowsieve.predicate.internal.value to
            io.rowsieve.orc,
            io.rowsieve.parquet;
}

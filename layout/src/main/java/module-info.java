/** Rowsieve's public types. Require {@code io.rowsieve.kernel}, which brings this module and a backend. */
@SuppressWarnings("module") // The modules that use the internals are built later.
module io.rowsieve.layout {
    requires static org.jspecify;

    exports io.rowsieve;
    exports io.rowsieve.internal to
            io.rowsieve.fallback,
            io.rowsieve.kernel,
            io.rowsieve.predicate;
    exports io.rowsieve.internal.batch to
            io.rowsieve.fallback,
            io.rowsieve.kernel;
    exports io.rowsieve.internal.bloom to
            io.rowsieve.fallback,
            io.rowsieve.kernel,
            io.rowsieve.parquet;
    exports io.rowsieve.internal.compare to
            io.rowsieve.predicate;
    exports io.rowsieve.internal.hash to
            io.rowsieve.fallback,
            io.rowsieve.kernel;
    exports io.rowsieve.internal.join to
            io.rowsieve.kernel;
    exports io.rowsieve.internal.join.build to
            io.rowsieve.kernel;
    exports io.rowsieve.internal.keys to
            io.rowsieve.fallback,
            io.rowsieve.kernel;
    exports io.rowsieve.internal.memory to
            io.rowsieve.fallback,
            io.rowsieve.kernel,
            io.rowsieve.orc,
            io.rowsieve.parquet,
            io.rowsieve.predicate;
    exports io.rowsieve.internal.roaring to
            io.rowsieve.deletes;

    // Makes the module system resolve any backend that is on the module path.
    uses io.rowsieve.internal.Storage;
}

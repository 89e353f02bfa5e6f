/** Prunes Parquet row groups and pages by statistics and Bloom filters. */
module io.rowsieve.parquet {
    requires transitive io.rowsieve.predicate;
    requires static org.jspecify;

    exports io.rowsieve.parquet;
}

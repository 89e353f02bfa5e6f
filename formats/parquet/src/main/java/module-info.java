/** Prunes Parquet row groups and pages by statistics, Bloom filters and dictionaries. */
@SuppressWarnings("requires-automatic") // The jars of the codecs are no modules, and go by their files' names.
module io.rowsieve.parquet {
    requires transitive io.rowsieve.predicate;
    requires aircompressor;
    requires dec;
    requires jdk.unsupported; // aircompressor needs it, and cannot say so.
    requires static org.jspecify;

    exports io.rowsieve.parquet;
}

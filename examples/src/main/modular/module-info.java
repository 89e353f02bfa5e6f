/**
 * The examples as a named module. Maven builds them without it, because Spark's and Hadoop's jars cannot be modules:
 * those and Arrow's stay on the class path, and are reached with {@code --add-reads io.rowsieve.examples=ALL-UNNAMED}.
 */
module io.rowsieve.examples {
    requires io.rowsieve.arrow;
    requires io.rowsieve.deletes;
    requires io.rowsieve.kernel;
    requires io.rowsieve.orc;
    requires io.rowsieve.orccore;
    requires io.rowsieve.parquet;
    requires io.rowsieve.parquetjava;
    requires io.rowsieve.predicate;
}

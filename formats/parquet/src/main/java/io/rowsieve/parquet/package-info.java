/**
 * Prunes the rows of a Parquet file by its footer statistics, Bloom filters and page indexes. Start at
 * {@link io.rowsieve.parquet.ParquetPruner}.
 */
@NullMarked
package io.rowsieve.parquet;

import org.jspecify.annotations.NullMarked;

/** Not API. Which rows of one split a task reads, and in what order, as a pruner tells. It may use {@code skip}. */
@NullMarked
package io.rowsieve.spark.internal.skip.split;

import org.jspecify.annotations.NullMarked;

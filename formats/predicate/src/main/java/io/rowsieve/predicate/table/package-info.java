/** A predicate bound to the caller's own columns: evaluated on batches, or judged by the caller's statistics. */
@NullMarked
package io.rowsieve.predicate.table;

import org.jspecify.annotations.NullMarked;

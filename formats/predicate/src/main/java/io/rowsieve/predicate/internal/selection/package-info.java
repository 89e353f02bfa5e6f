/** What pruning leaves of a file. It uses the public types and {@code bind}. */
@NullMarked
package io.rowsieve.predicate.internal.selection;

import org.jspecify.annotations.NullMarked;

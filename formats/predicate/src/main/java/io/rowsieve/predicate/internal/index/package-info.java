/** Judges a bound predicate by indexes. It uses the public types, {@code bind} and {@code value}, and no format. */
@NullMarked
package io.rowsieve.predicate.internal.index;

import org.jspecify.annotations.NullMarked;

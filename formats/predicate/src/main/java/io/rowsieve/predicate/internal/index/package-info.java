/** Judges a bound predicate by indexes. It uses the public types, {@code batch}, {@code bind} and {@code value}. */
@NullMarked
package io.rowsieve.predicate.internal.index;

import org.jspecify.annotations.NullMarked;

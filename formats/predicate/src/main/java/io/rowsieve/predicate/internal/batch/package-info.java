/** Evaluates a bound predicate on rows. It uses the public types, {@code bind} and {@code value}. */
@NullMarked
package io.rowsieve.predicate.internal.batch;

import org.jspecify.annotations.NullMarked;

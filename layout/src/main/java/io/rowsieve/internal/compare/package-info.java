/** Compares a batch's values with constants. A null row passes none of these tests. */
@NullMarked
package io.rowsieve.internal.compare;

import org.jspecify.annotations.NullMarked;

/** A join filter while it is built: the keys on the heap, within a cap, and the choice of a form for them. */
@NullMarked
package io.rowsieve.internal.join.build;

import org.jspecify.annotations.NullMarked;

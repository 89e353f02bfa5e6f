/** The formats' hash functions, for one key at a time. */
@NullMarked
package io.rowsieve.internal.hash;

import org.jspecify.annotations.NullMarked;

/** The Vector API loops over arrays. It is compiled for JDK 21, and so names no segment. Not an API. */
@NullMarked
package io.rowsieve.kernel.internal.vector;

import org.jspecify.annotations.NullMarked;

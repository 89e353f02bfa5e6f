/** Binds a predicate to a file's columns. It uses the public types and {@code value}, and knows no index. */
@NullMarked
package io.rowsieve.predicate.internal.bind;

import org.jspecify.annotations.NullMarked;

/** Text to predicate, and back. It uses the public types and {@code value}, and knows no file. */
@NullMarked
package io.rowsieve.predicate.internal.sql;

import org.jspecify.annotations.NullMarked;

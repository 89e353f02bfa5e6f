/** A file's bytes, and reading them from a store in rounds. It uses the public types alone, and knows no format. */
@NullMarked
package io.rowsieve.predicate.internal.io;

import org.jspecify.annotations.NullMarked;

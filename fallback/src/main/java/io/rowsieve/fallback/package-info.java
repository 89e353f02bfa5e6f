/** The scalar loops, and storage in buffers: all that runs without Panama. Not an API. */
@NullMarked
package io.rowsieve.fallback;

import org.jspecify.annotations.NullMarked;

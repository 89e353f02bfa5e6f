/** Takes a batch through the loops a chunk at a time, on any storage and any lanes. */
@NullMarked
package io.rowsieve.internal.batch;

import org.jspecify.annotations.NullMarked;

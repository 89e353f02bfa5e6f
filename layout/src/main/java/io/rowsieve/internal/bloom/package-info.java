/** The stored Bloom filters: where a hash puts its bits, sizes, folding and headers. Nothing here sees a batch. */
@NullMarked
package io.rowsieve.internal.bloom;

import org.jspecify.annotations.NullMarked;

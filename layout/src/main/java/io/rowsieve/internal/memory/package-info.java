/** Bytes wherever they lie, bit masks, and numbers as they are encoded. It knows no filter and no format. */
@NullMarked
package io.rowsieve.internal.memory;

import org.jspecify.annotations.NullMarked;

/** The join filter: its two forms, the choice between them, and its bytes. Nothing here sees a batch. */
@NullMarked
package io.rowsieve.internal.join;

import org.jspecify.annotations.NullMarked;

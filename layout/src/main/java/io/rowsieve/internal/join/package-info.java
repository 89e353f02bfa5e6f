/** A finished join filter: its forms, what it knows of its keys, and its bytes. */
@NullMarked
package io.rowsieve.internal.join;

import org.jspecify.annotations.NullMarked;

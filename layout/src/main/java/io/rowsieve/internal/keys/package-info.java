/** The layouts that a column of keys can have, and how each is read. */
@NullMarked
package io.rowsieve.internal.keys;

import org.jspecify.annotations.NullMarked;

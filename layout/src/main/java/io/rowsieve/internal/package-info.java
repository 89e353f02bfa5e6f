/** What a backend supplies, and the choice of one. Neither this package nor any below it is an API. */
@NullMarked
package io.rowsieve.internal;

import org.jspecify.annotations.NullMarked;

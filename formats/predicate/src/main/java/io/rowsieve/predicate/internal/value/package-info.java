/** Values and lists of them: a column's domain, conversions to it, and limits. It uses the public types alone. */
@NullMarked
package io.rowsieve.predicate.internal.value;

import org.jspecify.annotations.NullMarked;

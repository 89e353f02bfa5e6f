/**
 * Not API. The rules that give joins and top-Ns filters of our own: {@code route} proposes them, {@code safety} finds where one is safe, {@code cost} where it
 * pays, and {@code schedule} has a scan wait for it. It may use those, {@code probe}, {@code skip}, {@code filter}, {@code catalyst}
 * and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.join;

import org.jspecify.annotations.NullMarked;

/**
 * Not API. What is known of each operator, and the routes that a key can take from a join or a top-N to a scan. It only
 * proposes: {@code safety} allows. It may use {@code filter}, {@code batch}, {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.join.route;

import org.jspecify.annotations.NullMarked;

/**
 * Not API. A runtime filter: how it is built, shipped, opened once for each executor and freed, and the expression that
 * tests a key against it. It may use {@code batch}, {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.filter;

import org.jspecify.annotations.NullMarked;

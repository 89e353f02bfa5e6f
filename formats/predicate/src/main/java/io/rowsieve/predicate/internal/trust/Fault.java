package io.rowsieve.predicate.internal.trust;

import java.util.List;

/**
 * One row of a format's table of indexes that are not believed. The manual's table is made from these.
 *
 * @param <C> what the format knows of a column
 * @param <K> the kinds of claim that its indexes make
 * @param cause what goes wrong, as a clause
 * @param report where that is on public record
 */
public record Fault<C, K>(Writers writers, Columns<C> columns, List<K> claims, String cause, String report) {}

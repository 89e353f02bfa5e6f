package io.rowsieve.predicate.internal.trust;

import java.util.List;

/**
 * One row of a format's table of claims that were found right on real files. The manual's table is made from these.
 *
 * @param <C> what the format knows of a column
 * @param <K> the kinds of claim that its indexes make
 * @param writers from the first release that was checked to the last
 */
public record Check<C, K>(Writers writers, Columns<C> columns, List<K> claims) {}

package io.rowsieve.predicate.internal.trust;

import java.util.function.Predicate;

/**
 * A kind of column, and its name in the manual.
 *
 * @param <C> what the format knows of a column
 */
public record Columns<C>(String name, Predicate<C> test) {
    public Columns<C> or(Columns<C> other) {
        return new Columns<>(name + ", " + other.name, test.or(other.test));
    }
}

package io.rowsieve;

/** Whatever narrows a batch by its keys: a {@link BloomFilter}, a {@link JoinFilter} or an {@link AdaptiveProbe}. */
public interface KeyFilter {
    /**
     * Removes from a selection rows that surely have no match. It never removes one that has.
     *
     * @param keys the keys
     * @param rows a selection of the same size
     * @throws IllegalArgumentException if the keys are bad, or of a type that the filter does not take. The selection
     *     is then as it was
     */
    void mightContain(Keys keys, Selection rows);
}

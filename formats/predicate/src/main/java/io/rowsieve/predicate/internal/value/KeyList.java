package io.rowsieve.predicate.internal.value;

import io.rowsieve.Keys;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.RowPredicate.InKeys;
import io.rowsieve.predicate.RowPredicate.KeyMeaning;

/**
 * Keys and what they stand for, from a list or a join filter.
 *
 * @param holder keeps what is worked out from them
 * @param areIntegers whether the meaning applies. Those of a join filter that do not fit a long have a decimal's type
 */
public record KeyList(ColumnRef holder, Keys keys, boolean areIntegers, KeyMeaning meaning, int scale) {
    public static KeyList of(InKeys list) {
        return new KeyList(
                list.column(), list.keys(), KeyLiterals.areIntegers(list.keys()), list.meaning(), list.scale());
    }
}

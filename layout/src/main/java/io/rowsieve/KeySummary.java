package io.rowsieve;

/**
 * Ranges that hold every value of one column of a {@link JoinFilter}'s keys, for a source that can skip by them. Range
 * {@code i} runs from row {@code i} of the lows to row {@code i} of the highs, both included. The ranges ascend and do
 * not overlap, in the order and the types of {@link JoinFilter#keys}. For nulls see {@link JoinFilter#matchesNull}.
 *
 * <p>Numbers have up to 16 ranges, which skip the largest gaps between the keys. Text has one, and an end that would
 * be over 64 bytes is cut short, to a bound that is no key. A column with no value has none.
 *
 * @param lows the first value of each range
 * @param highs the last value of each range
 */
public record KeySummary(Keys lows, Keys highs) {}

package io.rowsieve.predicate.internal.value;

import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.internal.Access;
import io.rowsieve.predicate.RowPredicate.InJoinFilter;
import io.rowsieve.predicate.RowPredicate.KeyMeaning;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What a join filter of one column tells of its keys.
 *
 * @param keys all of them, or else the low ends of their ranges; null if neither is known
 * @param highs the high ends, if the keys are not all listed
 * @param matchesNull whether the join is null-safe and has a null
 */
public record JoinKeys(@Nullable KeyList keys, @Nullable KeyList highs, boolean matchesNull) {
    public static JoinKeys of(InJoinFilter term) {
        return Prepared.of(term.column()).get(JoinKeys.class, JoinKeys.class, () -> read(term));
    }

    private static JoinKeys read(InJoinFilter term) {
        JoinFilter filter = term.filter();
        boolean matchesNull = !filter.keyTypes().isEmpty() && filter.matchesNull(0);
        if (filter.distinctKeys().orElse(Long.MAX_VALUE) == (matchesNull ? 1 : 0)) {
            Keys none = Keys.longs(new long[0]);
            return new JoinKeys(new KeyList(term.column(), none, true, KeyMeaning.PLAIN, 0), null, matchesNull);
        }
        JoinKeys unknown = new JoinKeys(null, null, matchesNull);
        if (filter.keyTypes().get(0) == Keys.Type.HASH
                || Math.abs(Access.get().decimalScale(filter).orElse(0)) > PredicateLimits.MAX_SCALE) {
            return unknown;
        }
        Optional<List<Keys>> all = filter.keys(PredicateLimits.MAX_VALUES);
        if (all.isPresent()) {
            return new JoinKeys(withUnit(all.get().get(0), term), null, matchesNull);
        }
        return filter.summary(0)
                .map(ranges -> new JoinKeys(withUnit(ranges.lows(), term), withUnit(ranges.highs(), term), matchesNull))
                .orElse(unknown);
    }

    /** Decimals are converted as longs where they can be, which is many times quicker. */
    private static KeyList withUnit(Keys given, InJoinFilter term) {
        Keys keys = Access.get().unscaledIfLongs(given);
        OptionalInt ownScale = Access.get().decimalScale(term.filter());
        if (ownScale.isPresent() && term.meaning() == KeyMeaning.PLAIN) {
            return new KeyList(
                    term.column(), keys, KeyLiterals.areIntegers(keys), KeyMeaning.DECIMAL, ownScale.getAsInt());
        }
        boolean areIntegers = term.filter().keyTypes().get(0) == Keys.Type.LONG;
        return new KeyList(term.column(), keys, areIntegers, term.meaning(), term.scale());
    }
}

package io.rowsieve.predicate.internal.value;

import io.rowsieve.Keys;
import io.rowsieve.internal.Access;
import io.rowsieve.internal.join.JoinImage;
import io.rowsieve.internal.join.JoinShape;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.predicate.RowPredicate.InJoinFilter;
import io.rowsieve.predicate.RowPredicate.InKeys;
import io.rowsieve.predicate.RowPredicate.KeyMeaning;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What a join filter tells of its keys.
 *
 * @param keys all of them if {@code listed}, and else the least and the greatest; null if neither is known
 * @param matchesNull whether the join is null-safe and has a null
 */
public record JoinKeys(@Nullable InKeys keys, boolean listed, boolean matchesNull) {
    public static JoinKeys of(InJoinFilter term) {
        return Prepared.of(term.column()).get(JoinKeys.class, JoinKeys.class, () -> read(term));
    }

    private static JoinKeys read(InJoinFilter term) {
        JoinImage image =
                JoinImage.readFilter(Access.get().bytesOf(term.filter().serialized()));
        JoinShape shape = image.shape();
        long[] all = switch (shape.form()) {
            case EMPTY -> new long[0];
            case BITMAP -> keysOfBitmap(image.words(), shape.min() & -Long.SIZE);
            case BLOOM, LIST -> null;
        };
        int ownScale = shape.columns().isEmpty() ? 0 : shape.columns().get(0).scale();
        if ((all == null && !shape.hasBounds()) || Math.abs(ownScale) > PredicateLimits.MAX_SCALE) {
            return new JoinKeys(null, false, shape.hasNull());
        }
        Keys keys = Keys.longs(all != null ? all : new long[] {shape.min(), shape.max()});
        InKeys list = ownScale == 0
                ? new InKeys(term.column(), keys, term.meaning(), term.scale())
                : new InKeys(term.column(), keys, KeyMeaning.DECIMAL, ownScale);
        return new JoinKeys(list, all != null, shape.hasNull());
    }

    /** Returns null if there are too many. */
    private static long @Nullable [] keysOfBitmap(Bytes words, long firstKey) {
        LongStream.Builder keys = LongStream.builder();
        int count = 0;
        for (long at = 0; at < words.size() && count <= PredicateLimits.MAX_VALUES; at += Long.BYTES) {
            for (long word = words.getLong(at); word != 0; word &= word - 1, count++) {
                keys.add(firstKey + at * Byte.SIZE + Long.numberOfTrailingZeros(word));
            }
        }
        return count > PredicateLimits.MAX_VALUES ? null : keys.build().toArray();
    }
}

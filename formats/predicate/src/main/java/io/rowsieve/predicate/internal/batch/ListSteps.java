package io.rowsieve.predicate.internal.batch;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.internal.compare.Comparisons;
import io.rowsieve.internal.compare.Comparisons.Range;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.internal.bind.Bound;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.Points;
import io.rowsieve.predicate.internal.value.WideKeys;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Makes the step of an IN list: a few comparisons, or else an exact set. */
final class ListSteps {
    /** As many comparisons cost what a set does. */
    private static final int FEW_NUMBERS = 8;

    private static final int FEW_STRINGS = 2;

    /**
     * A filter of some of the list's values. Too many for one set give a Bloom filter, and the rows that pass it go on
     * to the two halves. Immutable.
     */
    private record Sets(JoinFilter filter, int first, List<Sets> halves) {}

    private final Bound.In in;
    private final int slot;
    private final Domain domain;
    private final Points points;

    ListSteps(Bound.In in) {
        this.in = in;
        slot = in.subject().slot();
        domain = in.subject().domain();
        points = Objects.requireNonNull(in.list().points());
    }

    Step toStep(NanOrder order) {
        if (domain.isBytes()) {
            List<Step> each = points.size() <= FEW_STRINGS
                    ? indexes(at -> true).mapToObj(this::equalBytes).toList()
                    : List.of(setOf(at -> true));
            return Program.negatedIf(in.negated(), slot, Junction.of(false, each));
        }
        NumberLine line = new NumberLine(domain, order);
        if (points.size() <= FEW_NUMBERS) {
            List<Range> ranges = rangesOf(line, at -> true);
            return new NumberStep(slot, line, in.negated() ? line.complement(ranges) : ranges);
        }
        Step set = setOf(at -> !dependsOnOrder(at) && (!line.isWide() || line.has(placeOf(line, at))));
        List<Range> rest = rangesOf(line, this::dependsOnOrder);
        Step any = rest.isEmpty() ? set : Junction.of(false, List.of(set, new NumberStep(slot, line, rest)));
        return Program.negatedIf(in.negated(), slot, any);
    }

    /** A set has one zero and one NaN. */
    private boolean dependsOnOrder(int at) {
        return domain.isFloatingPoint() && (points.getDouble(at) == 0 || Double.isNaN(points.getDouble(at)));
    }

    private IntStream indexes(IntPredicate wanted) {
        return IntStream.range(0, points.size()).filter(wanted);
    }

    private List<Range> rangesOf(NumberLine line, IntPredicate wanted) {
        return line.rangesOf(indexes(wanted).mapToObj(at -> placeOf(line, at)).toList());
    }

    private BigInteger placeOf(NumberLine line, int at) {
        if (line.isWide()) {
            return line.placeOf(points.getWide(at));
        }
        long bits = points.getLong(at);
        return domain.form() == Domain.Form.UNSIGNED
                ? new BigInteger(Long.toUnsignedString(bits))
                : BigInteger.valueOf(bits);
    }

    private Step equalBytes(int at) {
        return new Step.Test(slot, Comparisons.startingWith(points.getBytes(at), true), Program.MATCH_COST);
    }

    private Step setOf(IntPredicate wanted) {
        return stepOf(in.list().prepared().get(Sets.class, Sets.class, () -> build(keysOf(wanted), 0)));
    }

    private Step stepOf(Sets sets) {
        Step probe = Program.probe(in.subject(), sets.filter);
        if (sets.filter.isExact()) {
            return probe;
        }
        Step exact = sets.halves.isEmpty()
                ? equalBytes(sets.first)
                : Junction.of(false, sets.halves.stream().map(this::stepOf).toList());
        return Junction.of(true, List.of(probe, exact));
    }

    /** Only a string can be too much for a set by itself. */
    private static Sets build(Keys keys, int first) {
        JoinFilter filter = JoinFilter.builder(Allocator.heap()).add(keys).build();
        int half = keys.size() / 2;
        List<Sets> halves = filter.isExact() || half == 0
                ? List.of()
                : List.of(build(keys.slice(0, half), first), build(keys.slice(half, keys.size() - half), first + half));
        return new Sets(filter, first, halves);
    }

    private Keys keysOf(IntPredicate wanted) {
        if (domain.isBytes()) {
            return Keys.copyOf(indexes(wanted).mapToObj(points::getBytes).toArray(byte[][]::new));
        }
        if (domain.isFloatingPoint()) {
            return Keys.doubles(indexes(wanted).mapToDouble(points::getDouble).toArray());
        }
        if (domain.form() != Domain.Form.OBJECT) {
            Keys longs = Keys.longs(indexes(wanted).mapToLong(points::getLong).toArray());
            return domain.form() == Domain.Form.UNSIGNED ? longs.unsigned() : longs;
        }
        return WideKeys.of(indexes(wanted)
                .mapToObj(
                        at -> points.getWide(at).movePointRight(domain.scale()).toBigIntegerExact())
                .toList());
    }
}

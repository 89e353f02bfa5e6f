package io.rowsieve.jmh.compare;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Our sides of a case: one for each combination of parameters. */
record Grid(List<Side> sides) {
    private static final int ITEMS_BY_HITS = 6;

    static Grid of(Side side) {
        return new Grid(List.of(side));
    }

    /** Multiplies the grid by the values of one more parameter. */
    Grid by(String name, Object... values) {
        return new Grid(sides.stream()
                .flatMap(side -> Arrays.stream(values).map(value -> side.with(name, value)))
                .toList());
    }

    Grid byItems() {
        return by("items", 10_000, 100_000, 1_000_000);
    }

    Grid byHits() {
        return by("hits", 5, 50);
    }

    /**
     * Keeps two of each six lines that differ in items and hits alone: one at each hit rate, at two sizes. The sizes
     * rotate, so that all three stay in the case. A grid that is only those six is kept whole.
     */
    Grid sample() {
        if (sides.size() <= ITEMS_BY_HITS || !sides.stream().allMatch(Grid::hasItemsAndHits)) {
            return this;
        }
        int whole = sides.size() - sides.size() % ITEMS_BY_HITS;
        return new Grid(IntStream.range(0, sides.size())
                .filter(line -> line % 3 == line / ITEMS_BY_HITS % 3 || line >= whole)
                .mapToObj(sides::get)
                .toList());
    }

    private static boolean hasItemsAndHits(Side side) {
        return side.params().containsKey("items") && side.params().containsKey("hits");
    }

    Grid where(String name, String value) {
        return new Grid(sides.stream()
                .filter(side -> value.equals(side.params().get(name)))
                .toList());
    }

    Grid map(UnaryOperator<Side> change) {
        return new Grid(sides.stream().map(change).toList());
    }

    Grid on(Jvm jvm) {
        return map(side -> side.on(jvm));
    }

    Grid plus(Grid other) {
        return new Grid(Stream.concat(sides.stream(), other.sides.stream()).toList());
    }
}

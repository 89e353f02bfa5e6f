package io.rowsieve.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes predicates of every operator that {@link OneRow} knows. Some share their parts. */
public final class RandomPredicates {
    /** A column, and the literals to compare it with. */
    public record Subject(String name, Supplier<Literal> literals, boolean takesPrefixes) {}

    private static final int[] LIST_SIZES = {1, 2, 3, 4, 8, 9, 20, 70};

    private final List<Subject> columns;
    private final Random random;
    private final List<RowPredicate> made = new ArrayList<>();

    public RandomPredicates(List<Subject> columns, Random random) {
        this.columns = columns;
        this.random = random;
    }

    /** One in three is on a single column. */
    public RowPredicate next() {
        made.clear();
        return next(random.nextInt(4), random.nextInt(3) == 0 ? List.of(pick(columns)) : columns);
    }

    private RowPredicate next(int depth, List<Subject> among) {
        RowPredicate predicate;
        if (depth == 0) {
            predicate = leaf(pick(among));
        } else if (!made.isEmpty() && random.nextInt(8) == 0) {
            predicate = pick(made);
        } else {
            List<RowPredicate> terms = Stream.generate(() -> next(random.nextInt(depth), among))
                    .limit(2 + random.nextInt(2))
                    .toList();
            predicate = random.nextBoolean() ? new RowPredicate.And(terms) : new RowPredicate.Or(terms);
            made.add(predicate);
        }
        return random.nextInt(4) == 0 ? predicate.negate() : predicate;
    }

    private RowPredicate leaf(Subject subject) {
        ColumnRef x = RowPredicate.column(subject.name());
        if (subject.takesPrefixes() && random.nextInt(4) == 0) {
            Object value = subject.literals().get().value();
            String text = value instanceof byte[] bytes ? new String(bytes, UTF_8) : (String) value;
            int length = random.nextInt(text.codePointCount(0, text.length()) + 1);
            return x.startsWith(text.substring(0, text.offsetByCodePoints(0, length)));
        }
        return switch (random.nextInt(10)) {
            case 0 -> x.isNull();
            case 1 -> x.between(literal(subject, 30), literal(subject, 30));
            case 2, 3, 4 -> {
                int size = LIST_SIZES[random.nextInt(LIST_SIZES.length)];
                yield x.in(Stream.generate(() -> literal(subject, 8 * size))
                        .limit(size)
                        .toList());
            }
            default -> new RowPredicate.Comparison(x, pick(List.of(Operator.values())), literal(subject, 30));
        };
    }

    private Literal literal(Subject subject, int oneNullIn) {
        return random.nextInt(oneNullIn) == 0
                ? Literal.NULL
                : subject.literals().get();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

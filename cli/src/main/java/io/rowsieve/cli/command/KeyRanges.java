package io.rowsieve.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.rowsieve.JoinFilter;
import io.rowsieve.KeySummary;
import io.rowsieve.Keys;
import io.rowsieve.cli.output.Row;
import io.rowsieve.predicate.Literal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shows the summary of each column of a join filter. The ends are written as a predicate takes them. */
final class KeyRanges {
    private KeyRanges() {}

    static Row describe(JoinFilter filter) {
        List<@Nullable List<List<String>>> columns = new ArrayList<>();
        for (int column = 0; column < filter.keyTypes().size(); column++) {
            columns.add(filter.summary(column).map(KeyRanges::rangesOf).orElse(null));
        }
        String text = columns.stream().map(KeyRanges::textOf).collect(joining("; "));
        return new Row().add("ranges", columns, columns.isEmpty() ? null : text);
    }

    private static List<List<String>> rangesOf(KeySummary summary) {
        return IntStream.range(0, summary.lows().size())
                .mapToObj(range -> List.of(literal(summary.lows(), range), literal(summary.highs(), range)))
                .toList();
    }

    private static String textOf(@Nullable List<List<String>> ranges) {
        if (ranges == null || ranges.isEmpty()) {
            return ranges == null ? "unknown" : "none";
        }
        return ranges.stream()
                .map(ends -> ends.stream().distinct().collect(joining(" to ")))
                .collect(joining(", "));
    }

    private static String literal(Keys keys, int row) {
        return switch (keys.type()) {
            case BYTES -> {
                byte[] bytes = keys.getBytes(row);
                String text = new String(bytes, UTF_8);
                yield (Arrays.equals(bytes, text.getBytes(UTF_8)) ? Literal.of(text) : Literal.copyOf(bytes))
                        .toString();
            }
            case DOUBLE -> Literal.of(keys.getDouble(row)).toString();
            case DECIMAL -> keys.getDecimal(row).toPlainString();
            default -> Long.toString(keys.getLong(row));
        };
    }
}

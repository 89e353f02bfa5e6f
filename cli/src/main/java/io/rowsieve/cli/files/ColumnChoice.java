package io.rowsieve.cli.files;

import static java.util.stream.Collectors.joining;

import io.rowsieve.cli.output.Text;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The value of {@code --column}: digits are a position, counted from 1, and anything else is a name. */
public record ColumnChoice(String text) {
    private static final int NAMES_IN_MESSAGE = 30;

    public static final class Parser implements ITypeConverter<ColumnChoice> {
        @Override
        public ColumnChoice convert(String text) {
            if (text.isBlank() || text.matches("0+|-\\d+")) {
                throw new TypeConversionException(Text.quote(text) + " is neither a name nor a number counted from 1");
            }
            return new ColumnChoice(text);
        }
    }

    public boolean isName() {
        return !text.matches("\\d{1,9}");
    }

    /** The indexes of the fields that it may mean. An exact name wins over one in another case or with spaces around it. */
    public List<Integer> findIn(List<String> firstRow) {
        if (!isName()) {
            int position = Integer.parseInt(text);
            return position <= firstRow.size() ? List.of(position - 1) : List.of();
        }
        List<Integer> exact = indexesOf(firstRow, text::equals);
        return exact.isEmpty() ? indexesOf(firstRow, name -> name.strip().equalsIgnoreCase(text.strip())) : exact;
    }

    /** Says why {@link #findIn} did not find exactly one, as the end of a sentence about the row. */
    String explain(List<Integer> found, List<String> firstRow) {
        if (!found.isEmpty()) {
            String positions = found.stream()
                    .limit(NAMES_IN_MESSAGE)
                    .map(index -> Integer.toString(index + 1))
                    .collect(joining(", "));
            return "has the name " + Text.quote(text) + " in columns " + positions
                    + ": give --column one of those numbers, and add --header";
        }
        String more = firstRow.size() > NAMES_IN_MESSAGE ? ", ..." : "";
        return "has no column " + (isName() ? Text.quote(text) : text) + ", only "
                + firstRow.stream().limit(NAMES_IN_MESSAGE).map(Text::quote).collect(joining(", ", "", more));
    }

    private static List<Integer> indexesOf(List<String> names, Predicate<String> wanted) {
        return IntStream.range(0, names.size())
                .filter(index -> wanted.test(names.get(index)))
                .boxed()
                .toList();
    }
}

package io.rowsieve.cli.command;

import io.rowsieve.JoinFilter;
import io.rowsieve.cli.files.InputFile;
import io.rowsieve.cli.files.Recognition;
import io.rowsieve.cli.files.Source;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Text;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.RowPredicate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** One {@code --filter COLUMNS=FILE}: a join filter's file, and the columns that must hold one of its keys. */
record FilterOption(List<ColumnRef> columns, Path file) {
    /** A name is written as in a predicate, so a comma or an equals sign within quotes is part of it. */
    static final class Parser implements ITypeConverter<FilterOption> {
        @Override
        public FilterOption convert(String text) {
            List<ColumnRef> columns = new ArrayList<>();
            boolean isQuoted = false;
            for (int start = 0, at = 0; at < text.length() - 1; at++) {
                char next = text.charAt(at);
                isQuoted ^= next == '"';
                if (!isQuoted && (next == ',' || next == '=')) {
                    columns.add(columnNamed(text.substring(start, at)));
                    start = at + 1;
                    if (next == '=') {
                        return new FilterOption(List.copyOf(columns), Path.of(text.substring(start)));
                    }
                }
            }
            throw new TypeConversionException("expected COLUMN=FILE, not " + Text.quote(text));
        }

        private static ColumnRef columnNamed(String name) {
            String problem = Text.quote(name) + " is no column's name: put it in double quotes";
            try {
                if (RowPredicate.parse(name + " IS NULL") instanceof RowPredicate.IsNull test) {
                    return test.column();
                }
            } catch (IllegalArgumentException noName) {
                throw new TypeConversionException(problem);
            }
            throw new TypeConversionException(problem);
        }
    }

    /** Reads the file. The predicate holds a copy of the filter. */
    RowPredicate read(Console console) {
        List<RowPredicate> predicate = new ArrayList<>();
        InputFile.read(new Source(file, console), input -> {
            if (!(Recognition.filter(input, null).filter() instanceof JoinFilter filter)) {
                throw Failure.data(input.name(), "is a Bloom filter, and --filter takes one of 'build --format join'");
            }
            try {
                predicate.add(RowPredicate.columnsIn(columns, filter));
            } catch (IllegalArgumentException e) {
                throw Failure.usage(input.name() + ": --filter: " + e.getMessage());
            }
        });
        return predicate.get(0);
    }
}

package io.rowsieve.cli.command;

import static java.util.stream.Collectors.joining;

import io.rowsieve.DeletionVector;
import io.rowsieve.cli.files.Content;
import io.rowsieve.cli.files.FileFormat;
import io.rowsieve.cli.files.InputFile;
import io.rowsieve.cli.files.ListedVector;
import io.rowsieve.cli.files.Recognition;
import io.rowsieve.cli.files.Source;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Output;
import io.rowsieve.cli.output.Progress;
import io.rowsieve.cli.output.Row;
import io.rowsieve.cli.output.Tables;
import io.rowsieve.cli.output.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "deletes",
        description = "List the deletion vectors in a file, or print the deleted positions of one.",
        footer = {
            "  rowsieve deletes deletes.puffin",
            "  rowsieve deletes deletes.puffin --positions --offset 4",
            "  rowsieve deletes deletion_vector.bin --positions --range 0:5000"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class DeletesCommand implements Subcommand {
    private static final int OFFSETS_IN_MESSAGE = 10;

    static final class FormatNames extends Choices<FileFormat> {
        FormatNames() {
            super(FileFormat.Kind.VECTORS.formats());
        }
    }

    @Parameters(
            paramLabel = "FILE",
            description = "A Puffin, Delta Lake, Paimon, bare-frame or bare Roaring file, or - for standard input.")
    Path file;

    @Option(names = "--positions", description = "Print the deleted positions, one a line, ascending.")
    boolean positions;

    @Option(
            names = "--offset",
            paramLabel = "N",
            description = "Only the vector at this byte offset. --positions needs it if the file has several.")
    @Nullable
    Long offset;

    @Option(
            names = "--range",
            paramLabel = "FROM:TO",
            converter = PositionRange.Parser.class,
            description = "Print, or count, only positions from FROM up to but not including TO. Either can be left"
                    + " out.")
    @Nullable
    PositionRange range;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = FormatNames.class,
            completionCandidates = FormatNames.class,
            description = "One of ${COMPLETION-CANDIDATES}. Default: recognised by content.")
    @Nullable
    FileFormat format;

    @Mixin
    JsonOption json;

    @Override
    public void run(Console console) {
        InputFile.read(new Source(file, console), input -> {
            Content.Vectors content = Recognition.vectors(input, format);
            List<ListedVector> chosen = choose(content.vectors(), input.name());
            if (!positions) {
                list(content.format(), chosen, console);
            } else if (!chosen.isEmpty()) {
                printPositions(chosen.get(0).open(), console);
            }
        });
    }

    private List<ListedVector> choose(List<ListedVector> all, String fileName) {
        if (offset == null) {
            if (positions && all.size() > 1) {
                throw Failure.usage(fileName + ": " + whereTheyAre(all) + "; choose one with --offset");
            }
            return all;
        }
        long wanted = offset;
        List<ListedVector> chosen =
                all.stream().filter(vector -> vector.offset() == wanted).toList();
        if (chosen.isEmpty()) {
            throw Failure.usage(fileName + ": no vector starts at offset " + wanted + "; " + whereTheyAre(all));
        }
        return chosen;
    }

    private static String whereTheyAre(List<ListedVector> all) {
        String offsets = all.stream()
                .limit(OFFSETS_IN_MESSAGE)
                .map(vector -> Long.toString(vector.offset()))
                .collect(joining(", ", ", at ", all.size() > OFFSETS_IN_MESSAGE ? ", ..." : ""));
        return "it holds " + Text.count(all.size(), "vector") + (all.isEmpty() ? "" : offsets);
    }

    private void list(String formatName, List<ListedVector> vectors, Console console) {
        Iterable<Row> rows = ListedVector.describeAll(vectors, console, (entry, vector) -> {
            Row row = entry.describe(vector);
            if (range != null) {
                row.count("in_range", range.count(vector));
            }
            return row.text("data_file", entry.dataFile()).jsonOnly("format", formatName);
        });
        if (json.on) {
            rows.forEach(console.out()::json);
        } else {
            console.out().line(formatName + ": " + Text.count(vectors.size(), "vector"));
            Tables.printSection(console.out(), rows);
        }
    }

    private void printPositions(DeletionVector vector, Console console) {
        PositionRange within = Objects.requireNonNullElse(range, PositionRange.ALL);
        Output out = console.out();
        try (Progress progress = console.progress("positions printed", within.count(vector))) {
            long[] printed = {0};
            within.forEach(vector, position -> {
                if (json.on) {
                    out.json(new Row().position("position", position));
                } else {
                    out.line(Long.toUnsignedString(position));
                }
                progress.update(++printed[0], printed[0]);
            });
        }
    }
}

package io.rowsieve.cli.command;

import io.rowsieve.BloomFilter;
import io.rowsieve.DeletionVector;
import io.rowsieve.cli.files.Content;
import io.rowsieve.cli.files.FileFormat;
import io.rowsieve.cli.files.InputFile;
import io.rowsieve.cli.files.ListedVector;
import io.rowsieve.cli.files.Recognition;
import io.rowsieve.cli.files.Source;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.DensityStrip;
import io.rowsieve.cli.output.Lazy;
import io.rowsieve.cli.output.Progress;
import io.rowsieve.cli.output.Row;
import io.rowsieve.cli.output.Tables;
import io.rowsieve.cli.output.Text;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.PrunableFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "inspect",
        description =
                "Describe a Bloom or join filter, a deletion-vector file, or the filters of an ORC or Parquet file.",
        footer = {
            "  rowsieve inspect ids.bloom",
            "  rowsieve inspect deletes.puffin",
            "  rowsieve inspect orders.orc --json"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class InspectCommand implements Subcommand {
    static final class FormatNames extends Choices<FileFormat> {
        FormatNames() {
            super(List.of(FileFormat.values()));
        }
    }

    private record GroupFilter(Column column, int group, Filters.Figures figures) {
        Row describe() {
            return new Row()
                    .text("column", column.name())
                    .position("row_group", group)
                    .addAll(figures.describe());
        }
    }

    @Parameters(paramLabel = "FILE", description = "Any supported file, or - for standard input.")
    Path file;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = FormatNames.class,
            completionCandidates = FormatNames.class,
            description = "One of ${COMPLETION-CANDIDATES}. Default: recognised by content.")
    @Nullable
    FileFormat format;

    @Mixin
    TrustOptions trust;

    @Mixin
    JsonOption json;

    @Override
    public void run(Console console) {
        InputFile.read(new Source(file, console), input -> {
            Content content = Recognition.any(input, format);
            Row summary = new Row().text("format", content.format()).count("bytes", input.size());
            if (content instanceof Content.Filter filter) {
                json.print(console.out(), summary.addAll(Filters.describe(filter.filter())));
            } else if (content instanceof Content.Vectors vectors) {
                inspectVectors(vectors.vectors(), summary, console);
            } else if (content instanceof Content.RowGroups rowGroups) {
                try (PrunableFile opened = trust.applyTo(rowGroups.file())) {
                    inspectRowGroups(opened, summary, console);
                }
            }
        });
    }

    private void inspectVectors(List<ListedVector> listed, Row summary, Console console) {
        Iterable<Row> vectors = ListedVector.describeAll(listed, console, (entry, vector) -> {
            Row row = entry.describe(vector).text("data_file", entry.dataFile());
            return addContainers(row, vector).text("density", vector.isEmpty() ? null : DensityStrip.of(vector));
        });
        json.print(console.out(), summary.add("vectors", vectors, Text.count(listed.size())));
        if (!json.on) {
            for (Row vector : vectors) {
                console.out().line("");
                Tables.printFields(console.out(), vector);
            }
        }
    }

    private static Row addContainers(Row row, DeletionVector vector) {
        Row counts = new Row();
        List<String> phrases = new ArrayList<>();
        for (DeletionVector.ContainerKind kind : DeletionVector.ContainerKind.values()) {
            long count = vector.containerCount(kind);
            counts.count(Choices.name(kind), count);
            phrases.add(Text.count(count, Choices.name(kind)));
        }
        return row.add("containers", counts, String.join(", ", phrases));
    }

    private void inspectRowGroups(PrunableFile opened, Row summary, Console console) throws IOException {
        List<GroupFilter> found = readFilters(opened, console);
        Iterable<Row> filters = new Lazy<>(() -> found.stream().map(GroupFilter::describe));
        Iterable<Row> columns = new Lazy<>(() -> opened.columns().stream()
                .map(column -> new Row().text("column", column.name()).text("type", column.type())));
        summary.text("writer", opened.writer())
                .count("rows", opened.rowCount())
                .count("row_groups", opened.rowGroups().size())
                .add("columns", columns, Text.count(opened.columns().size()))
                .add("filters", filters, Text.count(found.size()) + " that can be trusted");
        json.print(console.out(), summary);
        if (!json.on) {
            Tables.printSection(console.out(), columns);
            Tables.printSection(console.out(), filters);
        }
    }

    private static List<GroupFilter> readFilters(PrunableFile opened, Console console) throws IOException {
        List<GroupFilter> filters = new ArrayList<>();
        int groups = opened.rowGroups().size();
        long done = 0;
        try (Progress progress = console.progress(
                "filters read", (long) groups * opened.columns().size())) {
            for (Column column : opened.columns()) {
                for (int group = 0; group < groups; group++) {
                    Optional<BloomFilter> filter = opened.bloomFilter(column, group);
                    if (filter.isPresent()) {
                        filters.add(new GroupFilter(column, group, Filters.Figures.of(filter.get())));
                    }
                    progress.update(++done, filters.size());
                }
            }
        }
        return filters;
    }
}

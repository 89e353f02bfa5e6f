package io.rowsieve.cli.command;

import io.rowsieve.cli.files.FileFormat;
import io.rowsieve.cli.files.InputFile;
import io.rowsieve.cli.files.Lines;
import io.rowsieve.cli.files.Recognition;
import io.rowsieve.cli.files.Source;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Progress;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowPredicate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "prune",
        description = "Show which row groups of an ORC or Parquet file may match a predicate, and what ruled out the"
                + " others.",
        footer = {
            "  rowsieve prune orders.orc --where 'id IN (17, 42)'",
            "  rowsieve prune orders.parquet --where \"day >= DATE '2024-01-01'\" --json",
            "  rowsieve prune orders.parquet --where-file predicates.sql",
            "",
            "Predicates are SQL: = != <> < <= > >= <=> IN BETWEEN IS [NOT] NULL AND OR NOT,",
            "with numbers, 'text', X'00ff', true, false, DATE '...' and TIMESTAMP '...'.",
            "Columns are bare, dotted or \"quoted\"."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class PruneCommand implements Subcommand {
    /** Here {@code orc} and {@code parquet} can only mean the data files, so those names serve as well. */
    static final class FormatNames extends Choices<FileFormat> {
        FormatNames() {
            super(List.of(FileFormat.ORC, FileFormat.PARQUET, FileFormat.ORC_FILE, FileFormat.PARQUET_FILE));
        }

        @Override
        public FileFormat convert(String text) {
            return switch (super.convert(text)) {
                case ORC, ORC_FILE -> FileFormat.ORC_FILE;
                default -> FileFormat.PARQUET_FILE;
            };
        }
    }

    /** A comment, or a semicolon that closes the line before. */
    private static final Pattern NO_PREDICATE = Pattern.compile(";?\\s*(--.*)?", Pattern.DOTALL);

    @Parameters(paramLabel = "FILE", description = "An ORC or Parquet file, or - for standard input.")
    Path file;

    @Option(names = "--where", paramLabel = "PREDICATE", description = "The predicate, in SQL.")
    @Nullable
    String where;

    @Option(
            names = "--where-file",
            paramLabel = "FILE",
            description = "In place of --where: a predicate a line, each answered in order. -- starts a comment.")
    @Nullable
    Path whereFile;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = FormatNames.class,
            completionCandidates = FormatNames.class,
            description = "orc or parquet. Default: recognised by content.")
    @Nullable
    FileFormat format;

    @Option(
            names = "--cautious",
            description = "Believe the file's indexes only if its writer is a release known to write them right.")
    boolean cautious;

    @Mixin
    JsonOption json;

    @Override
    public void run(Console console) {
        if ((where == null) == (whereFile == null)) {
            throw Failure.usage("give either --where or --where-file (see 'rowsieve prune --help')");
        }
        if (whereFile != null) {
            Source.requireOneStandardInput(file, whereFile);
        }
        InputFile.read(new Source(file, console), input -> {
            try (PrunableFile opened = Recognition.rowGroups(input, format)) {
                if (cautious) {
                    opened.cautious();
                }
                PruneReport report = new PruneReport(input.size(), opened.bytesRead(), json.on, console.out());
                if (whereFile != null) {
                    answerEach(new Source(whereFile, console), opened, report);
                } else if (where != null) {
                    report.print(where, answer(where, opened, input.name()));
                }
            }
        });
    }

    private static FileSelection answer(String sql, PrunableFile opened, String fileName) throws IOException {
        try {
            return opened.prune(RowPredicate.parse(sql));
        } catch (IllegalArgumentException e) {
            throw Failure.usage(fileName + ": --where: " + e.getMessage());
        }
    }

    private static void answerEach(Source predicates, PrunableFile opened, PruneReport report) throws IOException {
        try (Progress progress = predicates.console().progress("predicates answered", predicates.size());
                Lines lines = new Lines(predicates)) {
            long answered = 0;
            while (lines.next()) {
                lines.requireText();
                lines.trim();
                String sql = lines.text();
                if (NO_PREDICATE.matcher(sql).matches()) {
                    continue;
                }
                try {
                    report.print(sql, opened.prune(RowPredicate.parse(sql)));
                } catch (IllegalArgumentException e) {
                    throw lines.error("cannot be answered: " + e.getMessage());
                }
                predicates.console().out().flush();
                progress.update(lines.bytesRead(), ++answered);
            }
            if (answered == 0) {
                predicates.console().say("warning: " + predicates.name() + " holds no predicate");
            }
        }
    }
}

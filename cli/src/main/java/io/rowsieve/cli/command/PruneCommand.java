package io.rowsieve.cli.command;

import io.rowsieve.cli.files.FileFormat;
import io.rowsieve.cli.files.InputFile;
import io.rowsieve.cli.files.Recognition;
import io.rowsieve.cli.files.Source;
import io.rowsieve.cli.files.TableFiles;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Progress;
import io.rowsieve.cli.output.Text;
import io.rowsieve.predicate.MissingColumns;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowPredicate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "prune",
        description = "Show which rows of ORC and Parquet files may match a predicate, and what ruled out the others.",
        footer = {
            "  rowsieve prune orders.orc --where 'id IN (17, 42)'",
            "  rowsieve prune orders.parquet --where \"day >= DATE '2024-01-01'\" --json",
            "  rowsieve prune warehouse/orders --where-file predicates.sql",
            "  rowsieve prune warehouse/orders --filter customer=customers.join",
            "",
            "Predicates are SQL: = != <> < <= > >= <=> IN BETWEEN LIKE 'abc%%' IS [NOT] NULL",
            "IS [NOT] DISTINCT FROM AND OR NOT TRUE FALSE UNKNOWN, with numbers, 'text',",
            "X'00ff', true, false, DATE '...' and TIMESTAMP '...'.",
            "Columns are bare, dotted or \"quoted\", or a field id such as #7."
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

    static final class MissingNames extends Choices<MissingColumns> {
        MissingNames() {
            super(List.of(MissingColumns.values()));
        }
    }

    /** A predicate for many files. Long lists take many times the room of their text, so it may be parsed again. */
    private record Query(String sql, SoftReference<RowPredicate> parsed, PruneTotal total) {
        Query(String sql) {
            this(sql, new SoftReference<>(RowPredicate.parse(sql)), new PruneTotal());
        }

        RowPredicate predicate() {
            RowPredicate kept = parsed.get();
            return kept != null ? kept : RowPredicate.parse(sql);
        }
    }

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "ORC or Parquet files, folders of them, or - for standard input.")
    List<Path> paths;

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
            names = "--filter",
            paramLabel = "COLUMN=FILE",
            converter = FilterOption.Parser.class,
            description = "Keep only rows whose column holds a key of a join filter. Name several columns as a,b=FILE."
                    + " It may be repeated, and narrows each predicate.")
    List<FilterOption> filters = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = FormatNames.class,
            completionCandidates = FormatNames.class,
            description = "orc or parquet. Default: recognised by content.")
    @Nullable
    FileFormat format;

    @Mixin
    TrustOptions trust;

    @Option(
            names = "--missing",
            paramLabel = "MEANING",
            converter = MissingNames.class,
            completionCandidates = MissingNames.class,
            description = "What a column means if a file lacks it: error, null or unknown. Default: error."
                    + " With null or unknown, a column that a name=value folder gives may hold anything.")
    MissingColumns missing = MissingColumns.ERROR;

    @Mixin
    JsonOption json;

    private List<RowPredicate> joins = List.of();

    @Override
    public void run(Console console) {
        if (where == null && whereFile == null && !filters.isEmpty()) {
            where = "TRUE";
        }
        if ((where == null) == (whereFile == null)) {
            throw Failure.usage("give either --where or --where-file, or a --filter (see 'rowsieve prune --help')");
        }
        List<Path> inputs = new ArrayList<>(paths);
        if (whereFile != null) {
            inputs.add(whereFile);
        }
        filters.forEach(filter -> inputs.add(filter.file()));
        Source.requireOneStandardInput(inputs);
        joins = filters.stream().map(filter -> filter.read(console)).toList();
        try {
            if (paths.size() == 1 && !TableFiles.isFolder(paths.get(0))) {
                pruneOne(paths.get(0), console);
            } else {
                pruneMany(console);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Answers each predicate as it arrives, so that another program can converse through pipes. */
    private void pruneOne(Path file, Console console) {
        PruneReport report = new PruneReport(json.on, /* namesFiles= */ false, console.out());
        InputFile.read(new Source(file, console), input -> {
            try (PrunableFile opened = open(input)) {
                FileAnswers answers = new FileAnswers(file, input.size(), opened, missing);
                forEachPredicate(
                        console,
                        "predicates answered",
                        input.name() + ": --where",
                        sql -> report.print(answers.to(sql, withJoins(RowPredicate.parse(sql)))));
            }
        });
    }

    /** A predicate that cannot be used is blamed on its line of the file, or else on {@code whereLabel}. */
    private void forEachPredicate(Console console, String activity, String whereLabel, PredicateFile.Use use)
            throws IOException {
        if (whereFile != null) {
            PredicateFile.forEach(new Source(whereFile, console), activity, use);
        } else if (where != null) {
            try {
                use.accept(where);
            } catch (IllegalArgumentException e) {
                throw Failure.usage(whereLabel + ": " + e.getMessage());
            }
        }
    }

    private void pruneMany(Console console) throws IOException {
        List<Query> queries = new ArrayList<>();
        forEachPredicate(console, "predicates read", "--where", sql -> queries.add(new Query(sql)));
        TableFiles table = find(console);
        List<Path> files = table.files();
        long failures = table.failures().size();
        PruneReport report = new PruneReport(json.on, /* namesFiles= */ true, console.out());
        try (Progress progress = console.progress("files pruned", files.size())) {
            for (int done = 0; done < files.size(); done++) {
                progress.update(done, done);
                try {
                    answerAll(files.get(done), queries, report, console);
                } catch (Failure badFile) {
                    // If it was the output that failed, this fails too, and ends the command.
                    console.out().flush();
                    console.say(badFile.getMessage());
                    failures++;
                }
            }
        }
        List<String> totals = queries.stream()
                .map(query ->
                        "total" + (queries.size() == 1 ? "" : " for " + Text.quote(query.sql())) + ": " + query.total())
                .toList();
        report.printTotals(totals, console);
        if (failures > 0) {
            throw Failure.data("the total is incomplete", Text.count(failures, "file") + " could not be answered");
        }
    }

    private TableFiles find(Console console) throws IOException {
        TableFiles table;
        try (Progress progress = console.progress("files found", Progress.UNKNOWN)) {
            table = new TableFiles(paths, progress);
        }
        table.failures().forEach(failure -> console.say(failure.getMessage()));
        if (table.passedOver() > 0) {
            console.say("warning: passed over " + Text.count(table.passedOver(), "file") + " of other kinds");
        }
        if (table.files().isEmpty()) {
            console.say("warning: found no ORC or Parquet file");
        }
        return table;
    }

    private void answerAll(Path file, List<Query> queries, PruneReport report, Console console) {
        InputFile.read(new Source(file, console), input -> {
            try (PrunableFile opened = open(input)) {
                FileAnswers answers = new FileAnswers(file, input.size(), opened, missing);
                for (Query query : queries) {
                    PruneReport.Answer answer = answers.to(query.sql(), withJoins(query.predicate()));
                    report.print(answer);
                    query.total().add(answer.selection());
                }
            } catch (IllegalArgumentException e) {
                throw Failure.data(input.name(), e);
            }
        });
    }

    private RowPredicate withJoins(RowPredicate predicate) {
        return joins.stream().reduce(predicate, RowPredicate::and);
    }

    private PrunableFile open(InputFile input) throws IOException {
        return trust.applyTo(Recognition.rowGroups(input, format));
    }
}

package io.rowsieve.cli;

import io.rowsieve.cli.command.BuildCommand;
import io.rowsieve.cli.command.CompletionCommand;
import io.rowsieve.cli.command.DeletesCommand;
import io.rowsieve.cli.command.DemoCommand;
import io.rowsieve.cli.command.HelpCommand;
import io.rowsieve.cli.command.InfoCommand;
import io.rowsieve.cli.command.InspectCommand;
import io.rowsieve.cli.command.ProbeCommand;
import io.rowsieve.cli.command.PruneCommand;
import io.rowsieve.cli.command.Subcommand;
import io.rowsieve.cli.files.LocaleText;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Output;
import io.rowsieve.cli.output.Text;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the {@code rowsieve} command. It keeps no state, and is safe from any thread. */
@Command(
        name = "rowsieve",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = InfoCommand.Version.class,
        sortOptions = false,
        sortSynopsis = false,
        description = "Tells which rows survive: Bloom filters, deletion vectors and row-group pruning.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rowsieve demo",
            "  rowsieve inspect orders.parquet",
            "  rowsieve build --help",
            "",
            "A file named - is standard input.",
            "Exit status: 0 done, 1 bad or unreadable data, 2 wrong usage."
        })
public final class Main {
    private static final List<Class<? extends Subcommand>> JOBS = List.of(
            DemoCommand.class,
            InfoCommand.class,
            InspectCommand.class,
            BuildCommand.class,
            ProbeCommand.class,
            DeletesCommand.class,
            PruneCommand.class);

    private Main() {}

    /**
     * Runs one command and ends the JVM with its exit status.
     *
     * @param args the command line
     */
    public static void main(String[] args) {
        // Spares loading what no option uses.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        System.exit(run(Console.system(), args));
    }

    static int run(Console console, String... args) {
        try {
            try {
                execute(console, args);
            } finally {
                console.out().flush();
            }
            return 0;
        } catch (Output.ClosedPipe readerHasEnough) {
            return 0;
        } catch (RuntimeException | Error e) {
            Failure failure = Failure.of(e);
            console.say(failure.getMessage());
            return failure.status();
        }
    }

    private static void execute(Console console, String... args) {
        for (String arg : args) {
            // A predicate that was garbled would match nothing, and so lose rows without a word.
            LocaleText.requireDecoded("the argument", arg, "put a predicate in --where-file");
        }
        CommandLine root = commandLine(args.length == 0 ? "" : args[0]);
        ParseResult parsed;
        try {
            parsed = root.parseArgs(args);
        } catch (ParameterException e) {
            throw Failure.usage(explain(e));
        }
        StringWriter help = new StringWriter();
        root.setOut(new PrintWriter(help));
        if (CommandLine.printHelpIfRequested(parsed)) {
            console.out().print(help.toString());
        } else if (parsed.hasSubcommand()) {
            ((Subcommand) parsed.subcommand().commandSpec().userObject()).run(console);
        } else {
            throw Failure.usage("name a command: "
                    + String.join(", ", root.getSubcommands().keySet()) + " (see 'rowsieve --help')");
        }
    }

    /** Modelling every command's options takes a good part of the start-up, so a job models only its own. */
    private static CommandLine commandLine(String verb) {
        CommandLine root = new CommandLine(new Main());
        List<Class<? extends Subcommand>> named = JOBS.stream()
                .filter(job -> job.getAnnotation(Command.class).name().equals(verb))
                .toList();
        if (named.isEmpty() && !verb.equals("--version")) {
            JOBS.forEach(root::addSubcommand);
            root.addSubcommand(CompletionCommand.class).addSubcommand(HelpCommand.class);
        } else {
            named.forEach(root::addSubcommand);
        }
        return root.setExpandAtFiles(false).setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF));
    }

    private static String explain(ParameterException e) {
        String message = String.valueOf(e.getMessage()).replaceFirst("^Error: ", "");
        if (e instanceof UnmatchedArgumentException unmatched) {
            if (e.getCommandLine().getParent() == null && !unmatched.isUnknownOption()) {
                message =
                        "unknown command " + Text.quote(unmatched.getUnmatched().get(0));
            }
            List<String> near = unmatched.getSuggestions();
            if (!near.isEmpty()) {
                message += "; did you mean " + near.get(0) + "?";
            }
        }
        return message + " (see '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help')";
    }
}

package io.rowsieve.cli.command;

import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Failure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "help", description = "Show the help of a command.", footer = "  rowsieve help build")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class HelpCommand implements Subcommand {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "COMMAND", arity = "0..1", description = "The command to explain.")
    @Nullable
    String name;

    @Override
    public void run(Console console) {
        CommandLine root = spec.root().commandLine();
        CommandLine command = name == null ? root : root.getSubcommands().get(name);
        if (command == null) {
            throw Failure.usage("unknown command '" + name + "' (see 'rowsieve --help')");
        }
        console.out().print(command.getUsageMessage());
    }
}

package io.rowsieve.cli.command;

import io.rowsieve.cli.output.Console;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print a tab-completion script for bash and zsh.",
        footer = {"  source <(rowsieve completion)", "  rowsieve completion > ~/.rowsieve-completion.bash"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class CompletionCommand implements Subcommand {
    @Spec
    CommandSpec spec;

    @Override
    public void run(Console console) {
        console.out().print(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
    }
}

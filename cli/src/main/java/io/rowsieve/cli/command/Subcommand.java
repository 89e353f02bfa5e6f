package io.rowsieve.cli.command;

import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Failure;

/** One verb of the command. picocli fills in its options before it runs. */
public interface Subcommand {
    /** Does the work, or throws a {@link Failure}. */
    void run(Console console);
}

package io.rowsieve.cli.command;

import io.rowsieve.cli.output.Output;
import io.rowsieve.cli.output.Row;
import io.rowsieve.cli.output.Tables;
import picocli.CommandLine.Option;

/** The {@code --json} option that every command with results shares. */
final class JsonOption {
    @Option(names = "--json", description = "Print one JSON object a line.")
    boolean on;

    void print(Output out, Row row) {
        if (on) {
            out.json(row);
        } else {
            Tables.printFields(out, row);
        }
    }
}

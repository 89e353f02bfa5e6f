package io.rowsieve.cli.command;

import io.rowsieve.Backend;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Row;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;

@Command(
        name = "info",
        description = "Show which backend runs and why, and how to get the faster one.",
        footer = {"  rowsieve info", "  rowsieve info --json"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class InfoCommand implements Subcommand {
    public static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"rowsieve " + version()};
        }
    }

    @Mixin
    JsonOption json;

    @Override
    public void run(Console console) {
        Backend backend = Backend.current();
        Row row = new Row()
                .text("backend", backend.name())
                .text("reason", backend.reason())
                .text("advice", backend.advice().isEmpty() ? null : backend.advice())
                .text("storage", backend.usesSegments() ? "MemorySegment" : "ByteBuffer")
                .text("java", Runtime.version() + " (" + System.getProperty("java.vendor") + ")")
                .text("platform", System.getProperty("os.name") + " " + System.getProperty("os.arch"))
                .text("version", version());
        json.print(console.out(), row);
    }

    private static String version() {
        return Objects.requireNonNullElse(InfoCommand.class.getPackage().getImplementationVersion(), "(not packaged)");
    }
}

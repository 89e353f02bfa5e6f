package io.rowsieve.cli.command;

import io.rowsieve.predicate.PrunableFile;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say whose ORC and Parquet indexes are believed. */
final class TrustOptions {
    @Option(
            names = "--trust-writer",
            paramLabel = "NAME",
            description = "Believe this writer's indexes although they have not been checked, but for its known faults."
                    + " The notes of prune give the name. May be repeated.")
    List<String> writers = new ArrayList<>();

    @Option(names = "--cautious", description = "Believe no release of a writer after the last that was checked.")
    boolean cautious;

    PrunableFile applyTo(PrunableFile file) {
        writers.forEach(file::trustWriter);
        return cautious ? file.cautious() : file;
    }
}

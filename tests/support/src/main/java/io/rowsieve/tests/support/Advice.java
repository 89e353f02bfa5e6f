package io.rowsieve.tests.support;

import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowPredicate;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Does as the notes of pruning advise. */
public final class Advice {
    private static final Pattern WRITER = Pattern.compile("trust the writer \"([^\"]+)\"");

    private Advice() {}

    /** Prunes with every writer trusted that a note names, so that only known faults keep rows. */
    public static FileSelection follow(PrunableFile file, RowPredicate predicate) throws IOException {
        Set<String> trusted = new HashSet<>();
        FileSelection selection = file.prune(predicate);
        while (trusted.addAll(writersNamed(selection))) {
            trusted.forEach(file::trustWriter);
            selection = file.prune(predicate);
        }
        return selection;
    }

    /** Returns the names that the notes say to trust. */
    public static List<String> writersNamed(FileSelection selection) {
        return WRITER.matcher(selection.notes().toString())
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }
}

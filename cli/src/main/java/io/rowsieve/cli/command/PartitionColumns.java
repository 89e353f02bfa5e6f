package io.rowsieve.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.cli.files.LocaleText;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.RowPredicate;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The columns that the {@code name=value} folders above a file give. Their values are not used: only the table knows
 * whether {@code month=01} is text or a number.
 */
final class PartitionColumns {
    static final PartitionColumns NONE = new PartitionColumns();

    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    private PartitionColumns() {}

    /** The table's root is not known, so every folder counts, on either side of a link. */
    static PartitionColumns of(Path file) {
        PartitionColumns columns = new PartitionColumns();
        columns.addFolders(file.toAbsolutePath());
        try {
            columns.addFolders(file.toRealPath());
        } catch (IOException aPipe) {
            // It lies in no folder.
        }
        return columns;
    }

    /** Also where the file has such a column itself, since Spark and Hive then take the folder's value. */
    RowPredicate madeUnknownIn(RowPredicate predicate) {
        if (names.isEmpty() || columnsOf(predicate).noneMatch(c -> names.contains(String.join(".", c.path())))) {
            return predicate;
        } else if (predicate instanceof RowPredicate.And and) {
            return new RowPredicate.And(madeUnknownIn(and.terms()));
        } else if (predicate instanceof RowPredicate.Or or) {
            return new RowPredicate.Or(madeUnknownIn(or.terms()));
        } else if (predicate instanceof RowPredicate.Not not) {
            return new RowPredicate.Not(madeUnknownIn(not.term()));
        }
        return RowPredicate.unknown();
    }

    private List<RowPredicate> madeUnknownIn(List<RowPredicate> terms) {
        return terms.stream().map(this::madeUnknownIn).toList();
    }

    /** Whether a folder may give a column of the predicate though no names match, as with a field id. */
    boolean mayGiveUnnamed(RowPredicate predicate) {
        return !names.isEmpty()
                && (names.stream().anyMatch(LocaleText::isGarbled)
                        || columnsOf(predicate).anyMatch(c -> c.fieldId().isPresent()));
    }

    private void addFolders(Path file) {
        for (int at = 0; at < file.getNameCount() - 1; at++) {
            String folder = file.getName(at).toString();
            if (folder.indexOf('=') > 0) {
                addSpellings(folder.substring(0, folder.indexOf('=')));
            }
        }
    }

    /** Hive escapes a name with %XX, Iceberg also writes a space as a plus, and some writers escape nothing. */
    private void addSpellings(String name) {
        names.add(name);
        try {
            names.add(URLDecoder.decode(name, UTF_8));
            names.add(URLDecoder.decode(name.replace("+", "%2B"), UTF_8));
        } catch (IllegalArgumentException notEscaped) {
            // Then the percent sign is part of the name.
        }
    }

    private static Stream<ColumnRef> columnsOf(RowPredicate predicate) {
        if (predicate instanceof RowPredicate.And and) {
            return and.terms().stream().flatMap(PartitionColumns::columnsOf);
        } else if (predicate instanceof RowPredicate.Or or) {
            return or.terms().stream().flatMap(PartitionColumns::columnsOf);
        } else if (predicate instanceof RowPredicate.Not not) {
            return columnsOf(not.term());
        } else if (predicate instanceof RowPredicate.Comparison comparison) {
            return Stream.of(comparison.column());
        } else if (predicate instanceof RowPredicate.In in) {
            return Stream.of(in.column());
        } else if (predicate instanceof RowPredicate.IsNull isNull) {
            return Stream.of(isNull.column());
        } else if (predicate instanceof RowPredicate.StartsWith startsWith) {
            return Stream.of(startsWith.column());
        } else if (predicate instanceof RowPredicate.InKeys in) {
            return Stream.of(in.column());
        } else if (predicate instanceof RowPredicate.InJoinFilter in) {
            return Stream.of(in.column());
        } else if (predicate instanceof RowPredicate.Unknown) {
            return Stream.empty();
        }
        throw new IllegalStateException("cannot tell the columns of " + predicate);
    }
}

package io.rowsieve.cli.keys;

import io.rowsieve.BloomFormat;
import io.rowsieve.Keys;
import io.rowsieve.cli.files.ColumnChoice;
import io.rowsieve.cli.files.CsvDialect;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options by which {@code build} and {@code probe} name a key file. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class KeyOptions {
    enum Hash {
        XXHASH64
    }

    static final class HashNames extends Choices<Hash> {
        HashNames() {
            super(List.of(Hash.values()));
        }
    }

    static final class SeparatorParser implements ITypeConverter<Character> {
        @Override
        public Character convert(String text) {
            if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
                return '\t';
            } else if (text.length() != 1 || "\"\r\n".contains(text)) {
                throw new TypeConversionException(Text.quote(text)
                        + " cannot separate fields: give tab, or one character other than a quote or a line break");
            }
            return text.charAt(0);
        }
    }

    static final class QuoteParser implements ITypeConverter<Character> {
        @Override
        public Character convert(String text) {
            return switch (text) {
                case "double", "\"" -> '"';
                case "single", "'" -> '\'';
                case "none" -> CsvDialect.NO_QUOTE;
                default -> throw new TypeConversionException(Text.quote(text) + " is not double, single or none");
            };
        }
    }

    static final class MarkNames extends Choices<Numbers.DecimalMark> {
        MarkNames() {
            super(List.of(Numbers.DecimalMark.values()));
        }
    }

    @Option(
            names = "--type",
            required = true,
            paramLabel = "TYPE",
            converter = KeyType.Names.class,
            completionCandidates = KeyType.Names.class,
            description = "The type of the keys: ${COMPLETION-CANDIDATES}.")
    KeyType type;

    @Option(
            names = "--keys",
            required = true,
            paramLabel = "FILE",
            description = "One key a line, or CSV with --column, or - for standard input.")
    public Path file;

    @Option(
            names = "--column",
            paramLabel = "NAME|N",
            converter = ColumnChoice.Parser.class,
            description = "Read the file as CSV, and take the keys from this column: a name in its header row, or a"
                    + " number counted from 1.")
    @Nullable
    ColumnChoice column;

    @Option(
            names = "--separator",
            paramLabel = "CHAR",
            converter = SeparatorParser.class,
            description =
                    "What separates the fields for --column: one character, or tab. Default: what a first line such"
                            + " as sep=; says, or tab for a .tsv file, or a comma.")
    @Nullable
    Character separator;

    @Option(
            names = "--quote",
            paramLabel = "KIND",
            converter = QuoteParser.class,
            description = "What encloses a field for --column: double or single quotes, or none. Default: double.")
    @Nullable
    Character quote;

    @Option(names = "--header", description = "The keys have a heading. A column's name implies this.")
    boolean header;

    @Option(
            names = "--skip-lines",
            paramLabel = "N",
            description = "Pass over the first N lines. The heading or the first key comes next.")
    @Nullable
    Integer skipLines;

    @Option(names = "--trim", description = "Drop the spaces around string keys.")
    boolean trim;

    @Option(names = "--skip-empty", description = "An empty field among string keys is a null, and no key.")
    boolean skipEmpty;

    @Option(
            names = "--decimal-mark",
            paramLabel = "MARK",
            converter = MarkNames.class,
            completionCandidates = MarkNames.class,
            description = "point or comma. The other one may then group thousands.")
    Numbers.@Nullable DecimalMark decimalMark;

    @Option(
            names = "--as-is",
            description = "Take each line, or each field of --column, as it is, though it looks like a mistake."
                    + " Allows a file with no keys.")
    boolean asIs;

    @Option(
            names = "--hash",
            paramLabel = "xxhash64",
            converter = HashNames.class,
            completionCandidates = HashNames.class,
            description = "For a Spark runtime join filter. It looks like any other Spark filter, but holds"
                    + " xxhash64(key), so without this option its keys are not found.")
    @Nullable
    Hash hash;

    void requireConsistent() {
        if (column == null && (separator != null || quote != null)) {
            throw Failure.usage(
                    (separator != null ? "--separator" : "--quote") + " needs --column, to say which field is the key");
        } else if (separator != null && separator.equals(quote)) {
            throw Failure.usage("--separator and --quote must differ");
        } else if (skipLines != null && skipLines < 0) {
            throw Failure.usage("--skip-lines must be at least 0, not " + skipLines);
        } else if (decimalMark != null && !type.isNumber()) {
            throw Failure.usage("--decimal-mark is for numbers, and --type is " + Choices.name(type));
        }
    }

    boolean namesColumn() {
        return column != null && column.isName();
    }

    boolean hasHeading() {
        return header || namesColumn();
    }

    boolean isNamed(String extension) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }

    /** Refuses keys that the format's own readers would never look for. */
    public void requireFitFor(BloomFormat format) {
        boolean spark = format == BloomFormat.SPARK_V1 || format == BloomFormat.SPARK_V2;
        if (hash != null && !spark) {
            throw Failure.usage("--hash is for Spark filters, and this format is " + Choices.name(format));
        }
        if (hash == null && spark && (type == KeyType.FLOAT || type == KeyType.DOUBLE)) {
            throw Failure.usage("a Spark filter holds no " + Choices.name(type)
                    + " keys, unless it is a runtime join filter (--hash xxhash64)");
        }
    }

    /** Refuses keys that cannot be compared with those of a join filter, if it has any yet. */
    public void requireFitForJoin(List<Keys.Type> keyTypes) {
        if (hash != null) {
            throw Failure.usage("--hash is for Spark filters, and this format is join");
        }
        Keys.Type widest = switch (type) {
            case INT, LONG -> Keys.Type.LONG;
            case FLOAT, DOUBLE -> Keys.Type.DOUBLE;
            case STRING, HEX -> Keys.Type.BYTES;
        };
        if (!keyTypes.isEmpty() && !keyTypes.equals(List.of(widest))) {
            throw Failure.usage(
                    "--type " + Choices.name(type) + " cannot be compared with the filter's keys, which are "
                            + keyTypes.stream().map(Choices::name).collect(Collectors.joining(", ", "(", ")")));
        }
    }
}

package io.rowsieve.cli.output;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The values of an option: enum constants spelt like {@code spark-v1}, for parsing, help and completion. */
public abstract class Choices<E extends Enum<E>> implements ITypeConverter<E>, Iterable<String> {
    private final Map<String, E> byName = new LinkedHashMap<>();

    public Choices(List<E> values) {
        values.forEach(value -> byName.put(name(value), value));
    }

    public static String name(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public E convert(String text) {
        E value = byName.get(text.toLowerCase(Locale.ROOT));
        if (value == null) {
            throw new TypeConversionException(Text.quote(text) + " is not one of " + String.join(", ", this));
        }
        return value;
    }

    @Override
    public Iterator<String> iterator() {
        return byName.keySet().iterator();
    }
}

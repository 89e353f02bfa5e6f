package io.rowsieve.cli.output;

import java.util.Iterator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Results that are made anew each time they are walked, since a file can have millions and a {@link Row} is large. */
public record Lazy<T>(Supplier<Stream<T>> items) implements Iterable<T> {
    @Override
    public Iterator<T> iterator() {
        return items.get().iterator();
    }
}

package io.rowsieve.predicate.internal;

import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import java.util.List;

/** A list's values in each form that one format's filters may hold them. They are hashed once. Thread-safe. */
final class FilterKeys {
    private List<Keys> forms;
    private boolean hashed;

    FilterKeys(List<Keys> forms) {
        this.forms = forms;
    }

    synchronized boolean canBeAsked() {
        return !forms.isEmpty();
    }

    synchronized List<Keys> hashes(BloomFilter filter) {
        if (!hashed) {
            forms = forms.stream().map(filter::hash).toList();
            hashed = true;
        }
        return forms;
    }
}

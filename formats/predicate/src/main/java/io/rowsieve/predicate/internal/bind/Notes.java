package io.rowsieve.predicate.internal.bind;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects why indexes or literals were not used, without repeats and within a bound. For one thread. */
public final class Notes {
    private static final int MAX_NOTES = 100;

    private final Set<String> notes = new LinkedHashSet<>();

    public void add(String note) {
        if (notes.size() < MAX_NOTES) {
            notes.add(note);
        } else if (!notes.contains(note)) {
            notes.add("further notes are left out");
        }
    }

    public List<String> toList() {
        return List.copyOf(notes);
    }
}

package io.rowsieve.predicate.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies a format's table to one file. A fault counts if any writer that the file names may have it. For one thread.
 *
 * @param <C> what the format knows of a column
 * @param <K> the kinds of claim that its indexes make
 */
public final class Trust<C, K> {
    /** One of a file's writers, and what a note calls it. */
    public record Signature(Writers writer, String label) {}

    /** A fault, and the writer that may have it. */
    public record Objection(String writer, String cause) {}

    private record Suspicion<C, K>(Fault<C, K> fault, Objection objection) {}

    private final List<Signature> signatures;
    private final List<Suspicion<C, K>> suspicions;
    private @Nullable String cautiousObjection;

    /** There must be a signature, if only that of an unnamed writer. */
    public Trust(List<Fault<C, K>> table, List<Signature> signatures) {
        this.signatures = signatures;
        suspicions = table.stream()
                .flatMap(fault -> signatures.stream()
                        .filter(signature -> fault.writers().mayInclude(signature.writer()))
                        .limit(1)
                        .map(signature -> new Suspicion<>(fault, new Objection(signature.label(), fault.cause()))))
                .toList();
    }

    /** From now on, doubts the whole file unless all its writers are among the sound ones. */
    public void beCautious(List<Writers> sound) {
        String writer = writerOutside(sound);
        cautiousObjection = writer == null ? null : "cautious mode does not know " + writer + " to write them right";
    }

    /** Returns why cautious mode believes no index of this file, or null. */
    public @Nullable String cautiousObjection() {
        return cautiousObjection;
    }

    /** Returns why a column's claim is not believed, or null. */
    public @Nullable Objection objection(C column, K claim) {
        for (Suspicion<C, K> suspicion : suspicions) {
            Fault<C, K> fault = suspicion.fault();
            if (fault.claims().contains(claim) && fault.columns().test().test(column)) {
                return suspicion.objection();
            }
        }
        return null;
    }

    /** Returns the label of a writer of the file that is not certainly among the given ones, or null. */
    public @Nullable String writerOutside(List<Writers> known) {
        return signatures.stream()
                .filter(signature -> known.stream().noneMatch(writers -> writers.includes(signature.writer())))
                .map(Signature::label)
                .findFirst()
                .orElse(null);
    }
}

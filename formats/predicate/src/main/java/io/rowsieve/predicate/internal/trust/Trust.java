package io.rowsieve.predicate.internal.trust;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Applies a format's tables to one file. A claim is believed if, for every writer that the file names, it was checked
 * and has no known fault. A caller's word for a writer stands in for the check, and never for a fault. For one thread.
 *
 * @param <C> what the format knows of a column
 * @param <K> the kinds of claim that its indexes make
 */
public final class Trust<C, K> {
    /**
     * One of a file's writers.
     *
     * @param name what a caller trusts it by
     * @param label what a note calls it
     * @param wrote the columns that may be its work
     */
    public record Signature<C>(Writers writer, String name, String label, Predicate<C> wrote) {
        /** A writer of all the columns. */
        public Signature(Writers writer, String name, String label) {
            this(writer, name, label, column -> true);
        }
    }

    /** A signature, and the rows of the tables that are about it. */
    private record Dossier<C, K>(Signature<C> signature, List<Check<C, K>> checks, List<Fault<C, K>> faults) {}

    private final List<Dossier<C, K>> dossiers = new ArrayList<>();
    private final Set<String> trusted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private boolean cautious;

    /** There must be a signature, if only that of an unnamed writer. */
    public Trust(List<Check<C, K>> checks, List<Fault<C, K>> faults, List<Signature<C>> signatures) {
        for (Signature<C> signature : signatures) {
            Dossier<C, K> dossier = new Dossier<>(signature, new ArrayList<>(checks), new ArrayList<>(faults));
            dossier.checks.removeIf(check -> !check.writers().andLater().includes(signature.writer()));
            dossier.faults.removeIf(fault -> !fault.writers().mayInclude(signature.writer()));
            dossiers.add(dossier);
        }
    }

    /** From now on, a check does not carry over to later releases. */
    public void beCautious() {
        cautious = true;
    }

    /** From now on, the writer of that name needs no check. A name that the file does not have changes nothing. */
    public void trustWriter(String name) {
        trusted.add(Objects.requireNonNull(name, "name"));
    }

    /** Returns why a column's claim is not believed, as a clause, or null. */
    public @Nullable String objection(C column, K claim) {
        String fault = fault(column, claim);
        if (fault != null) {
            return fault;
        }
        for (Dossier<C, K> dossier : dossiers) {
            Signature<C> by = dossier.signature;
            if (!trusted.contains(by.name()) && by.wrote().test(column) && !isChecked(dossier, column, claim)) {
                return "those of " + by.label() + " have not been checked; if you know them to be right,"
                        + " trust the writer \"" + by.name() + "\" (trustWriter, or --trust-writer)";
            }
        }
        return null;
    }

    /** As {@link #objection}, for a detail of some other claim, which was checked along with that. */
    public @Nullable String fault(C column, K claim) {
        for (Dossier<C, K> dossier : dossiers) {
            for (Fault<C, K> fault : dossier.faults) {
                if (fault.claims().contains(claim)
                        && fault.columns().test().test(column)
                        && dossier.signature.wrote().test(column)) {
                    return dossier.signature.label() + " has written wrong ones: " + fault.cause();
                }
            }
        }
        return null;
    }

    /** Returns whether every writer of the column is certainly among the given ones, whatever the caller trusts. */
    public boolean writtenOnlyBy(C column, List<Writers> known) {
        return dossiers.stream()
                .map(Dossier::signature)
                .filter(by -> by.wrote().test(column))
                .allMatch(by -> known.stream().anyMatch(writers -> writers.includes(by.writer())));
    }

    private boolean isChecked(Dossier<C, K> dossier, C column, K claim) {
        return dossier.checks.stream()
                .anyMatch(check -> check.claims().contains(claim)
                        && check.columns().test().test(column)
                        && (!cautious || check.writers().includes(dossier.signature.writer())));
    }
}

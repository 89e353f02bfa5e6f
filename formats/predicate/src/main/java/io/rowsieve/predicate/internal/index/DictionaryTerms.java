package io.rowsieve.predicate.internal.index;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.internal.batch.Batch;
import io.rowsieve.predicate.internal.batch.Program;
import io.rowsieve.predicate.internal.bind.Bound;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.DoubleOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads a {@link Bound} tree as questions to dictionaries. All that a junction says of one column is asked at once, so
 * a range finds the gap between two entries.
 */
final class DictionaryTerms {
    private static final int NO_COLUMN = -1;
    private static final int SEVERAL_COLUMNS = -2;

    /** Entries are tested so many at a time, up to the first that passes. */
    private static final int BATCH = 4096;

    private final Evidence[] evidence;
    private final Terms terms;
    private final Set<NanOrder> orders;
    private final IdentityHashMap<Bound, Integer> slots = new IdentityHashMap<>(4);
    private final IdentityHashMap<Bound, Term> known = new IdentityHashMap<>(4);

    /** The columns with a join filter that may refuse a value which its summary, and so a supposition, allows. */
    private final boolean[] probesJoin;

    private final Batch batch;
    private final Selection entries = new Selection();

    // A second set of terms, which judge rows that are only supposed.
    private final Evidence[] supposed;
    private final Terms supposing;
    private final Term.Walk supposition = new Term.Walk();

    DictionaryTerms(List<Bound.Subject> subjects, Evidence[] evidence, Terms terms, Set<NanOrder> orders) {
        this.evidence = evidence;
        this.terms = terms;
        this.orders = orders;
        probesJoin = new boolean[evidence.length];
        batch = new Batch(evidence.length);
        supposed = Evidence.of(subjects, new Notes());
        supposing = new Terms(supposed, orders);
    }

    Term of(Bound bound) {
        Term term = known.get(bound);
        if (term == null && slotOf(bound) == SEVERAL_COLUMNS) {
            Bound.Junction junction = (Bound.Junction) bound;
            List<Term> parts = new ArrayList<>();
            for (Bound part : groupedByColumn(junction)) {
                parts.add(of(part));
            }
            term = Terms.junction(junction.all(), Cluster.gather(junction.all(), parts));
        } else if (term == null) {
            int slot = slotOf(bound);
            term = slot == NO_COLUMN
                    ? terms.of(bound)
                    : new EntryCheck(evidence[slot], terms.of(bound), new Part(bound, slot));
        }
        known.put(bound, term);
        return term;
    }

    private List<Bound> groupedByColumn(Bound.Junction junction) {
        List<Bound> grouped = new ArrayList<>();
        Map<Integer, List<Bound>> byColumn = new LinkedHashMap<>();
        for (Bound part : junction.parts()) {
            int slot = slotOf(part);
            (slot < 0 ? grouped : byColumn.computeIfAbsent(slot, first -> new ArrayList<>())).add(part);
        }
        for (List<Bound> parts : byColumn.values()) {
            grouped.add(parts.size() == 1 ? parts.get(0) : new Bound.Junction(junction.all(), parts));
        }
        return grouped;
    }

    private int slotOf(Bound bound) {
        if (bound instanceof Bound.InJoin join) {
            probesJoin[join.subject().slot()] = true;
        }
        if (!(bound instanceof Bound.Junction junction)) {
            return bound instanceof Bound.Leaf leaf ? leaf.subject().slot() : NO_COLUMN;
        }
        Integer slot = slots.get(bound);
        if (slot == null) {
            int found = NO_COLUMN;
            for (Bound part : junction.parts()) {
                int other = slotOf(part);
                found = found == NO_COLUMN || found == other ? other : other == NO_COLUMN ? found : SEVERAL_COLUMNS;
            }
            slot = found;
            slots.put(bound, slot);
        }
        return slot;
    }

    private final class Part implements EntryCheck.Question {
        private final Bound bound;
        private final int slot;
        private final Domain domain;
        private List<Program> programs = List.of();

        Part(Bound bound, int slot) {
            this.bound = bound;
            this.slot = slot;
            domain = evidence[slot].domain;
        }

        /** A null that matches spares the read, and so do bounds that match: both, or one that is a row's value. */
        @Override
        public boolean isOpen(Statistics known) throws IOException {
            if (!known.mayHaveValues || (known.mayHaveNulls && mayMatch((column, into) -> into.noValues()))) {
                return false;
            }
            if (!known.min.known || !known.max.known || probesJoin[slot]) {
                return true;
            }
            boolean atMin = mayMatch((column, into) -> into.holdOnly(known.min));
            boolean atMax = mayMatch((column, into) -> into.holdOnly(known.max));
            return !(atMin && atMax) && !(atMin && occurs(known.min, known)) && !(atMax && occurs(known.max, known));
        }

        /** A bound of bytes may be cut short, and a zero stands for both. */
        private boolean occurs(Statistics.End bound, Statistics known) {
            if (domain.isFloatingPoint()) {
                return bound.number != DoubleOrder.lowest(0) && bound.number != DoubleOrder.highest(0);
            }
            return !domain.isBytes() || known.boundsAreWhole;
        }

        private boolean mayMatch(GroupIndex rows) throws IOException {
            supposed[slot].forget();
            supposition.number++;
            supposition.index = rows;
            Term term = supposing.of(bound);
            term.judgeOnce(supposition);
            return term.verdict != Term.Verdict.NO;
        }

        @Override
        public boolean mayMatchAnEntry(GroupIndex index) throws IOException {
            if (programs.isEmpty()) {
                programs = orders.stream()
                        .limit(domain.isFloatingPoint() ? orders.size() : 1)
                        .map(order -> new Program(bound, order))
                        .toList();
            }
            Keys dictionary = evidence[slot].dictionaryToTest(
                    index, programs.size() * programs.get(0).cost());
            if (dictionary == null) {
                return true;
            }
            for (int at = 0; at < dictionary.size(); at += BATCH) {
                Keys some = dictionary.slice(at, Math.min(BATCH, dictionary.size() - at));
                for (Program program : programs) {
                    entries.selectAll(some.size());
                    batch.narrow(program, column -> some, entries);
                    if (!entries.isEmpty()) {
                        return true;
                    }
                }
            }
            return false;
        }
    }
}

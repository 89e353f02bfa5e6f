package io.rowsieve.internal.join;

import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.keys.FlatColumn;

/** The form of a finished filter. It is immutable, and works in the caller's scratch. */
public sealed interface ProbedForm extends JoinForm permits ExactForm, BloomForm {
    /** As {@code JoinFilter.form()} gives it. */
    String name();

    /** Sets {@code chunk.alive} to whether each of the chunk's keys passes. They have just been encoded. */
    void probe(Lanes lanes, Scratch scratch, FlatColumn keys, int first);
}

package io.rowsieve.internal.join;

import java.util.function.Consumer;

/** A form that knows its keys, and passes no others. The null of a single column is the header's to know. */
public sealed interface ExactForm extends ProbedForm permits EmptyForm, BitmapForm, SetForm {
    long distinctKeys();

    /** Gives each key once, in no order. A batch is good until the next. */
    void forEachBatch(Consumer<HeldKeys> receiver);
}

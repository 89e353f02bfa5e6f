package io.rowsieve.internal.join;

/** What a join filter's words hold. Each form reads, checks and writes its own. */
public sealed interface JoinForm permits ProbedForm, ListForm {
    /** Throws unless the words follow every rule of the form. It may read them all. */
    void check();
}

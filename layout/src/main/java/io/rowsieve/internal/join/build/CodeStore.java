package io.rowsieve.internal.join.build;

import io.rowsieve.internal.join.CodeSink;

/** One way to hold codes so that they can be read back. It never grows by itself. */
sealed interface CodeStore permits CodeList, CodeTable, CodeRing {
    /** Adds {@code codes[from, to)} until it is full. Returns the index of the first that it did not take. */
    int add(long[] codes, int from, int to);

    /** How many {@link #forEach} gives. */
    long count();

    long bytesHeld();

    void forEach(CodeSink receiver);
}

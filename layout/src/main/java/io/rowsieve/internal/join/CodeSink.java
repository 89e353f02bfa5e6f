package io.rowsieve.internal.join;

/** Takes codes, a batch at a time. It neither keeps the array nor changes it. */
public interface CodeSink {
    void take(long[] codes, int count);
}

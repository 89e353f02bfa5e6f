package io.rowsieve.internal.bloom;

import io.rowsieve.internal.memory.Bytes;

/** A filter as it lies in memory: its bits, exactly as the format stores them, and what they mean. */
public record FilterBits(FilterShape shape, Bytes bits) {}

package io.rowsieve.predicate.internal.io;

/** A range of a file's bytes that one task reads. It may run past the file's end. */
public record Split(long offset, long length) {
    public Split {
        if (offset < 0 || length < 0) {
            throw new IllegalArgumentException(length + " bytes at " + offset + " are not a range");
        }
    }

    public boolean contains(long position) {
        return position >= offset && position - offset < length;
    }
}

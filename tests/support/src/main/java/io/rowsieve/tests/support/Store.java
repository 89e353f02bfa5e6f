package io.rowsieve.tests.support;

import io.rowsieve.predicate.PositionalReader;
import java.util.ArrayList;
import java.util.List;

/** A file in an object store, which counts its round trips and remembers what was asked for. */
public final class Store implements PositionalReader {
    /** Bytes from {@code start} up to {@code end}. */
    public record Request(long start, long end) {}

    private final byte[] file;
    private final List<Request> requests = new ArrayList<>();
    private int rounds;
    private int joinDistance = PositionalReader.super.joinDistance();

    public Store(byte[] file) {
        this.file = file;
    }

    public Store joining(int distance) {
        joinDistance = distance;
        return this;
    }

    public int rounds() {
        return rounds;
    }

    public List<Request> requests() {
        return requests;
    }

    @Override
    public long byteSize() {
        return file.length;
    }

    @Override
    public int joinDistance() {
        return joinDistance;
    }

    @Override
    public void readFully(long position, byte[] target, int targetOffset, int length) {
        rounds++;
        serve(position, target, targetOffset, length);
    }

    @Override
    public void readAll(long[] positions, byte[][] targets) {
        rounds++;
        for (int i = 0; i < positions.length; i++) {
            if (i > 0 && positions[i] <= positions[i - 1] + targets[i - 1].length) {
                throw new AssertionError("the ranges of a round must ascend and lie apart");
            }
            serve(positions[i], targets[i], 0, targets[i].length);
        }
    }

    private void serve(long position, byte[] target, int targetOffset, int length) {
        requests.add(new Request(position, position + length));
        System.arraycopy(file, Math.toIntExact(position), target, targetOffset, length);
    }
}

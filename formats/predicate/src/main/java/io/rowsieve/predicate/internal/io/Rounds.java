package io.rowsieve.predicate.internal.io;

import io.rowsieve.predicate.internal.io.Input.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads ahead for the parts of a file in a store, its stripes or row groups, so that each step costs one round trip for
 * all of them. It changes no answer: whatever was not foreseen is read when it is asked for.
 */
public final class Rounds {
    /** One step of reading. What the earlier steps fetched for a part is at hand. */
    @FunctionalInterface
    public interface Step {
        /** Returns the bytes that the part needs next. */
        List<Span> wanted(int part) throws IOException;
    }

    /** What is done with a part once all its steps are at hand. */
    @FunctionalInterface
    public interface Work {
        /** Parts come in the order given. */
        void run(int part) throws IOException;
    }

    private final Input input;
    private final Work work;

    /** No step needs more than the whole file. Parts that claim the same bytes could make it fetch them for hours. */
    private long bytesLeft;

    private Rounds(Input input, int steps, Work work) {
        this.input = input;
        this.work = work;
        bytesLeft = steps * input.size();
    }

    /** Takes the parts in several waves where a step would want more than {@link Input#MAX_FETCH} bytes. */
    public static void run(Input input, List<Integer> parts, List<Step> steps, Work work) throws IOException {
        new Rounds(input, steps.size(), work).run(parts, steps);
    }

    private void run(List<Integer> parts, List<Step> steps) throws IOException {
        // A local file is read as needed, which reads less, and probes a filter while it is in the CPU's cache.
        if (steps.isEmpty() || input.isLocal()) {
            for (int part : parts) {
                work.run(part);
            }
            return;
        }
        List<Span> wave = new ArrayList<>();
        long waveBytes = 0;
        int first = 0;
        for (int i = 0; i < parts.size(); i++) {
            List<Span> wanted = steps.get(0).wanted(parts.get(i));
            long bytes = wanted.stream().mapToLong(Span::length).sum();
            if (waveBytes > 0 && waveBytes + bytes > Input.MAX_FETCH) {
                runWave(wave, parts.subList(first, i), steps);
                wave.clear();
                waveBytes = 0;
                first = i;
            }
            wave.addAll(wanted);
            waveBytes += bytes;
        }
        runWave(wave, parts.subList(first, parts.size()), steps);
    }

    private void runWave(List<Span> wave, List<Integer> parts, List<Step> steps) throws IOException {
        long before = input.bytesRead();
        input.fetch(bytesLeft > 0 ? wave : List.of());
        bytesLeft -= input.bytesRead() - before;
        try {
            run(parts, steps.subList(1, steps.size()));
        } finally {
            input.releaseLastFetch();
        }
    }
}

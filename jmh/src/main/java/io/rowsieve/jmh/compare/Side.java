package io.rowsieve.jmh.compare;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One thing to time.
 *
 * @param params the values of the benchmark's {@code @Param} fields
 * @param rowsPerCall what the time of one call is divided by
 * @param rowsPerBatch how many of those rows the allocated bytes are reported for
 */
record Side(
        Class<?> benchmark,
        String method,
        Map<String, String> params,
        int rowsPerCall,
        int rowsPerBatch,
        Jvm jvm,
        Manner manner) {

    /** How the method is called. */
    enum Manner {
        WARM,
        TWO_THREADS,
        /** The first calls in a new JVM, with no warm-up. */
        COLD,
        /** Warm, after a warm-up so long that a JVM with no flag has moved to vectors by itself. */
        UNFORCED,
        /** By {@link io.rowsieve.jmh.ColdProbe}, without JMH. */
        PROGRAM
    }

    /** Returns the method {@code ours} of a benchmark, timed by the call. */
    static Side of(Class<?> benchmark) {
        return of(benchmark, 1);
    }

    /** Returns the method {@code ours} of a benchmark whose every call is one batch, timed by the row. */
    static Side of(Class<?> benchmark, int batch) {
        return new Side(benchmark, "ours", Map.of(), batch, batch, Jvm.DEFAULT, Manner.WARM);
    }

    Side with(String name, Object value) {
        Map<String, String> more = new LinkedHashMap<>(params);
        more.put(name, value.toString());
        return new Side(benchmark, method, more, rowsPerCall, rowsPerBatch, jvm, manner);
    }

    /** Leaves a parameter at the benchmark's default. */
    Side without(String name) {
        Map<String, String> fewer = new LinkedHashMap<>(params);
        fewer.remove(name);
        return new Side(benchmark, method, fewer, rowsPerCall, rowsPerBatch, jvm, manner);
    }

    Side calling(String other) {
        return new Side(benchmark, other, params, rowsPerCall, rowsPerBatch, jvm, manner);
    }

    Side in(Class<?> other) {
        return new Side(other, method, params, rowsPerCall, rowsPerBatch, jvm, manner);
    }

    Side on(Jvm other) {
        return new Side(benchmark, method, params, rowsPerCall, rowsPerBatch, other, manner);
    }

    Side run(Manner other) {
        return new Side(benchmark, method, params, rowsPerCall, rowsPerBatch, jvm, other);
    }

    /** For a benchmark in which one call handles all of its {@code items}, in batches. */
    Side perItem() {
        return new Side(benchmark, method, params, intParam("items"), rowsPerBatch, jvm, manner);
    }

    /** For a benchmark in which one call handles as many rows as its parameter {@code batch} says. */
    Side perBatchRow() {
        return new Side(benchmark, method, params, intParam("batch"), intParam("batch"), jvm, manner);
    }

    /** Returns the peer's side: the method whose name has {@code peer} in place of {@code ours}. */
    Side peer() {
        return calling(method.replace("ours", "peer"));
    }

    /** Returns this side on our scalar backend. */
    Side scalar() {
        return on(jvm.scalar());
    }

    boolean mayUseVectors() {
        return jvm.mayUseVectors() && !method.startsWith("peer");
    }

    /** Returns what tells this side from the others of its case. */
    Map<String, String> label() {
        Map<String, String> label = new LinkedHashMap<>(params);
        if (!jvm.flag().isEmpty()) {
            label.put("flag", jvm.flag());
        }
        return label;
    }

    private int intParam(String name) {
        return Integer.parseInt(params.getOrDefault(name, "no " + name));
    }
}

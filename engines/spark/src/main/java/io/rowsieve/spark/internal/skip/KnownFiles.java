package io.rowsieve.spark.internal.skip;

import java.lang.ref.SoftReference;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.Callable;
import org.apache.spark.SparkException;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The driver's memory of one table's statistics for some columns. They cost a job or a pass over manifests, so they are
 * kept while the table's own object lives and memory allows. Safe for any number of threads.
 */
public final class KnownFiles {
    private record Loaded(Object version, Map<String, FileStatistics> byPath) {}

    private static final Map<Object, Map<Object, KnownFiles>> OF_TABLE = new WeakHashMap<>();

    private final Patience patience = new Patience();
    private SoftReference<@Nullable Loaded> latest = new SoftReference<>(null);

    private KnownFiles() {}

    /** {@code columns} must not refer to the table, which would then live for ever. */
    public static KnownFiles of(Object table, Object columns) {
        synchronized (OF_TABLE) {
            return OF_TABLE.computeIfAbsent(table, first -> new HashMap<>())
                    .computeIfAbsent(columns, first -> new KnownFiles());
        }
    }

    /**
     * Returns the statistics of some files by their paths, or none if they cannot be read or are unlikely to pay.
     *
     * @param version whatever else they depend on
     * @param isFree whether loading takes neither a request nor a job
     */
    public synchronized Map<String, FileStatistics> get(
            Object version,
            Collection<String> paths,
            Needs needs,
            boolean isFree,
            Callable<Map<String, FileStatistics>> loader) {
        Loaded known = latest.get();
        if (known != null
                && known.version.equals(version)
                && known.byPath.keySet().containsAll(paths)) {
            return known.byPath;
        }
        if (!isFree && !patience.allowsLook()) {
            return Map.of();
        }
        try {
            Map<String, FileStatistics> loaded = loader.call();
            latest = new SoftReference<>(new Loaded(version, loaded));
            patience.looked(needs.top().isPresent()
                    || !paths.stream().map(loaded::get).filter(Objects::nonNull).allMatch(needs.judge()));
            return loaded;
        } catch (Exception | LinkageError e) {
            // A job fails, and is cancelled, as any other of the query's would be.
            if (e instanceof SparkException || e instanceof InterruptedException) {
                Platform.throwException(e);
            }
            LoggerFactory.getLogger(KnownFiles.class).warn("Rowsieve skips no file: statistics could not be had", e);
            return Map.of();
        }
    }
}

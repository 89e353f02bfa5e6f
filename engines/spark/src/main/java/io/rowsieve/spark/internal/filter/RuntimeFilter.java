package io.rowsieve.spark.internal.filter;

import io.rowsieve.BloomFilter;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Memory;
import io.rowsieve.predicate.RowPredicate;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.BlockResult;
import org.apache.spark.storage.BroadcastBlockId;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.KnownSizeEstimation;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.reflect.ClassTag$;

/**
 * A filter as tasks see it: one of our joins', Spark's own, or a user's. An executor's first task opens it, and the
 * others share that. It is kept there as one more block of a broadcast, so Spark counts it, and frees it with that. Safe
 * for any number of threads.
 */
public final class RuntimeFilter implements Serializable {
    /** @param estimatedSize the bytes that Spark does not count already, as it does those of a broadcast */
    record Opened(KeyFilter filter, long estimatedSize, Map<Object, RowPredicate> predicates)
            implements KnownSizeEstimation {
        Opened(KeyFilter filter, long estimatedSize) {
            this(filter, estimatedSize, new ConcurrentHashMap<>());
        }

        /** Stands for a filter that could not be built. */
        static Opened passingAll() {
            return new Opened((keys, rows) -> {}, 0);
        }
    }

    /** Runs on an executor. */
    interface Opener extends Serializable {
        Opened open();
    }

    private final Broadcast<?> input;
    private final Broadcast<?> owner;
    private final String blockName;
    private final Opener opener;

    private transient volatile @Nullable Opened opened;

    private RuntimeFilter(Broadcast<?> input, Broadcast<?> owner, String blockName, Opener opener) {
        this.input = input;
        this.owner = owner;
        this.blockName = blockName;
        this.opener = opener;
    }

    /** Ships a filter in one of Spark's formats. The array must not change afterwards. */
    public static RuntimeFilter ofSparkBytes(SparkContext context, byte[] filter) {
        Broadcast<byte[]> bytes = broadcast(context, filter);
        return shipped(bytes, () -> new Opened(BloomFilter.wrapSpark(view(bytes.value())), 0));
    }

    /** Ships a join filter for the running query. The driver keeps its copy, since a DataFrame can be run again. */
    static RuntimeFilter ofJoinBytes(SparkContext context, byte[] filter) {
        Broadcast<byte[]> bytes = broadcast(context, filter);
        QueryEnd.freeThen(context, bytes.id(), /* onDriverToo= */ false);
        return shipped(bytes, () -> new Opened(JoinFilter.wrap(view(bytes.value())), 0));
    }

    /** Has each executor build a filter for the running query from {@code input}, which may outlive the query. */
    static RuntimeFilter builtFrom(SparkContext context, Broadcast<?> input, Opener builder) {
        Broadcast<byte[]> owner = broadcast(context, new byte[0]);
        QueryEnd.freeThen(context, owner.id(), /* onDriverToo= */ true);
        return new RuntimeFilter(input, owner, "rowsieve", builder);
    }

    /** Returns a filter that holds no keys of its own. */
    static RuntimeFilter derived(SparkContext context, Opener opener) {
        return shipped(broadcast(context, new byte[0]), opener);
    }

    private static RuntimeFilter shipped(Broadcast<byte[]> bytes, Opener opener) {
        return new RuntimeFilter(bytes, bytes, "rowsieve_view", opener);
    }

    /** Only arrays are sent, since Kryo may be told to refuse any class that the user did not register. */
    private static Broadcast<byte[]> broadcast(SparkContext context, byte[] bytes) {
        return context.broadcast(bytes, ClassTag$.MODULE$.apply(byte[].class));
    }

    private static Memory view(byte[] bytes) {
        return Memory.wrap(bytes).asReadOnly();
    }

    public KeyFilter open() {
        return shared().filter;
    }

    /** Returns a predicate over a join's filter. It sorts the keys, so an executor makes one for each purpose. */
    public RowPredicate predicate(Object purpose, Function<JoinFilter, RowPredicate> maker) {
        Opened shared = shared();
        return shared.filter instanceof JoinFilter keys
                ? shared.predicates.computeIfAbsent(purpose, first -> maker.apply(keys))
                : RowPredicate.alwaysTrue();
    }

    private Opened shared() {
        Opened known = opened;
        if (known == null) {
            known = storedOrOpened();
            opened = known;
        }
        return known;
    }

    private Opened storedOrOpened() {
        BlockManager blocks = SparkEnv.get().blockManager();
        BlockId block = new BroadcastBlockId(owner.id(), blockName);
        // An executor's tasks share a broadcast's value, so the first opens and the others wait.
        synchronized (input.value()) {
            Option<BlockResult> stored = blocks.getLocalValues(block);
            if (stored.isDefined()) {
                // Reading to the end lets go of the block.
                return (Opened) stored.get().data().toList().head();
            }
            Opened fresh = opener.open();
            blocks.putSingle(
                    block,
                    fresh,
                    StorageLevel.MEMORY_ONLY(),
                    /* tellMaster= */ false,
                    ClassTag$.MODULE$.apply(Opened.class));
            return fresh;
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RuntimeFilter that && owner.id() == that.owner.id();
    }

    @Override
    public int hashCode() {
        return Long.hashCode(owner.id());
    }

    @Override
    public String toString() {
        return "filter#" + owner.id();
    }
}

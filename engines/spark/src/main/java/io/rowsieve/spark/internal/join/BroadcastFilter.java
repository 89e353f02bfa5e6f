package io.rowsieve.spark.internal.join;

import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Memory;
import io.rowsieve.spark.internal.KeyColumn;
import io.rowsieve.spark.internal.KeyStep;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.joins.EmptyHashedRelation$;
import org.apache.spark.sql.execution.joins.HashedRelation;
import org.apache.spark.sql.execution.joins.HashedRelationBroadcastMode;
import org.apache.spark.sql.execution.joins.LongHashedRelation;
import org.apache.spark.sql.execution.joins.ValueRowWithKeyIndex;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.BlockResult;
import org.apache.spark.storage.BroadcastBlockId;
import org.apache.spark.storage.StorageLevel;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * The filter of a broadcast join's table. Each executor builds it from its own copy of the table, so nothing is sent.
 *
 * @param isTablesKey whether the filter's key is the table's own, and is one integer
 * @param owner an empty broadcast. The filter is stored as one of its blocks, so Spark counts it, and frees it with that
 */
record BroadcastFilter(
        Broadcast<HashedRelation> table,
        List<KeyColumn> key,
        boolean isTablesKey,
        FilterCap cap,
        Broadcast<byte[]> owner)
        implements KeyStep.Source {
    private static final ClassTag<byte[]> BYTES = ClassTag$.MODULE$.apply(byte[].class);
    private static final KeyColumn LONG_KEY = new KeyColumn(
            0, DataTypes.LongType, KeyColumn.Storage.LONG, /* asLong= */ true, /* runtimeHashed= */ false);

    static BroadcastFilter of(
            SparkContext context, BroadcastExchangeExec exchange, List<KeyColumn> key, FilterCap cap) {
        Broadcast<byte[]> owner = context.broadcast(new byte[0], BYTES);
        QueryEnd.freeThen(context, owner.id(), /* onDriverToo= */ true);
        return new BroadcastFilter(exchange.executeBroadcast(), key, isTablesKey(key, exchange), cap, owner);
    }

    /** Spark widens one integer to a long, and packs several into one. */
    private static boolean isTablesKey(List<KeyColumn> key, BroadcastExchangeExec exchange) {
        Seq<Expression> tablesKey = ((HashedRelationBroadcastMode) exchange.mode()).key();
        Expression first = tablesKey.head() instanceof Cast cast ? cast.child() : tablesKey.head();
        return key.size() == 1
                && tablesKey.size() == 1
                && key.get(0).type() instanceof IntegralType
                && first instanceof BoundReference column
                && column.ordinal() == key.get(0).ordinal();
    }

    @Override
    public KeyFilter get() {
        return JoinFilter.wrap(Memory.wrap(storedOrBuilt()).asReadOnly());
    }

    private byte[] storedOrBuilt() {
        BlockManager blocks = SparkEnv.get().blockManager();
        BlockId id = new BroadcastBlockId(owner.id(), "rowsieve");
        HashedRelation rows = table.value();
        // An executor's tasks share the table, so the first builds and the others wait.
        synchronized (rows) {
            Option<BlockResult> stored = blocks.getLocalValues(id);
            if (stored.isDefined()) {
                // Reading to the end lets go of the block.
                return (byte[]) stored.get().data().toList().head();
            }
            byte[] filter = build(rows.asReadOnlyCopy()).toByteArray();
            blocks.putSingle(id, filter, StorageLevel.MEMORY_ONLY(), /* tellMaster= */ false, BYTES);
            return filter;
        }
    }

    private JoinFilter build(HashedRelation rows) {
        return isTablesKey && rows instanceof LongHashedRelation ? fromKeys(rows) : fromRows(rows);
    }

    /** The usual case. It spares a look-up for each key. */
    private JoinFilter fromKeys(HashedRelation rows) {
        RowKeys keys = new RowKeys(List.of(LONG_KEY), cap);
        for (Iterator<InternalRow> distinct = rows.keys(); distinct.hasNext(); ) {
            keys.add(distinct.next());
        }
        return keys.finish().build();
    }

    private JoinFilter fromRows(HashedRelation rows) {
        RowKeys keys = new RowKeys(key, cap);
        if (rows instanceof LongHashedRelation) {
            for (Iterator<InternalRow> distinct = rows.keys(); distinct.hasNext(); ) {
                for (Iterator<InternalRow> matches = rows.get(distinct.next().getLong(0)); matches.hasNext(); ) {
                    keys.add(matches.next());
                }
            }
        } else if (!(rows instanceof EmptyHashedRelation$)) {
            for (Iterator<ValueRowWithKeyIndex> all = rows.valuesWithKeyIndex(); all.hasNext(); ) {
                keys.add(all.next().getValue());
            }
        }
        return keys.finish().build();
    }
}

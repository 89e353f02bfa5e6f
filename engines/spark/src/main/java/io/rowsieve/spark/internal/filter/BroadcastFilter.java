package io.rowsieve.spark.internal.filter;

import io.rowsieve.JoinFilter;
import io.rowsieve.spark.internal.batch.JoinKey;
import io.rowsieve.spark.internal.batch.KeyColumn;
import org.apache.spark.SparkContext;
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
import scala.collection.Iterator;
import scala.collection.Seq;

/**
 * The filter of a broadcast join's table. Each executor builds it from its own copy of the table, so nothing is sent.
 *
 * @param isTablesKey whether the filter's key is the table's own, and is one integer
 */
record BroadcastFilter(Broadcast<HashedRelation> table, JoinKey key, boolean isTablesKey, FilterCap cap)
        implements RuntimeFilter.Opener {
    private static final JoinKey LONG_KEY = JoinKey.of(KeyColumn.of(0, DataTypes.LongType));

    static RuntimeFilter build(SparkContext context, BroadcastExchangeExec exchange, JoinKey key, FilterCap cap) {
        Broadcast<HashedRelation> table = exchange.executeBroadcast();
        return RuntimeFilter.builtFrom(
                context, table, new BroadcastFilter(table, key, isTablesKey(key, exchange), cap));
    }

    /** Spark widens one integer to a long, and packs several into one. */
    private static boolean isTablesKey(JoinKey key, BroadcastExchangeExec exchange) {
        Seq<Expression> tablesKey = ((HashedRelationBroadcastMode) exchange.mode()).key();
        Expression first = tablesKey.head() instanceof Cast cast ? cast.child() : tablesKey.head();
        return !key.isComputed()
                && key.columns().size() == 1
                && tablesKey.size() == 1
                && key.columns().get(0).type() instanceof IntegralType
                && first instanceof BoundReference column
                && column.ordinal() == key.columns().get(0).ordinal();
    }

    @Override
    public RuntimeFilter.Opened open() {
        HashedRelation rows = table.value().asReadOnlyCopy();
        return (isTablesKey && rows instanceof LongHashedRelation ? fromKeys(rows) : fromRows(rows))
                .finish()
                .map(JoinFilter.Builder::build)
                .map(filter -> new RuntimeFilter.Opened(filter, filter.bytesHeld()))
                .orElseGet(RuntimeFilter.Opened::passingAll);
    }

    /** The usual case. It spares a look-up for each key. */
    private RowKeys fromKeys(HashedRelation rows) {
        RowKeys keys = new RowKeys(LONG_KEY, cap);
        for (Iterator<InternalRow> distinct = rows.keys(); distinct.hasNext(); ) {
            keys.add(distinct.next());
        }
        return keys;
    }

    private RowKeys fromRows(HashedRelation rows) {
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
        return keys;
    }
}

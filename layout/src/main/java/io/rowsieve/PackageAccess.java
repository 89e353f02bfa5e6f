package io.rowsieve;

import io.rowsieve.internal.Access;
import io.rowsieve.internal.Backends;
import io.rowsieve.internal.batch.ChunkTest;
import io.rowsieve.internal.batch.Sieve;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.ColumnCopy;
import io.rowsieve.internal.keys.DecimalColumn;
import io.rowsieve.internal.keys.FixedColumn;
import io.rowsieve.internal.memory.Bytes;
import java.util.OptionalInt;

/** The one {@link Access}. */
final class PackageAccess extends Access {
    @Override
    public Memory memoryOf(Bytes bytes) {
        return new Memory(bytes);
    }

    @Override
    public Bytes bytesOf(Memory memory) {
        return memory.bytes();
    }

    @Override
    public boolean isUnsigned(Keys keys) {
        return keys.column().isUnsigned();
    }

    @Override
    public Keys copyOf(Keys keys) {
        return ColumnCopy.of(keys, keys.column());
    }

    @Override
    public Keys unscaledIfLongs(Keys keys) {
        return keys.column() instanceof DecimalColumn decimals && !decimals.mayBeWide()
                ? new Keys(
                        new FixedColumn(Keys.Type.LONG, decimals.low(), decimals.validity()), keys.first(), keys.size())
                : keys;
    }

    @Override
    public OptionalInt decimalScale(JoinFilter filter) {
        return filter.decimalScale();
    }

    @Override
    public JoinFilter detached(JoinFilter filter) {
        return filter.detached();
    }

    @Override
    public boolean isNullSafe(JoinFilter filter) {
        return filter.isNullSafe();
    }

    @Override
    public void probeUnchecked(JoinFilter filter, Keys keys, Selection rows) {
        filter.probe(keys, rows);
    }

    @Override
    public Column columnOf(Keys keys) {
        return keys.column();
    }

    @Override
    public void narrow(ChunkTest test, Keys keys, Selection rows) {
        Column column = keys.column();
        column.checkAccessible();
        int size = keys.size();
        Sieve.narrow(Backends.lanesForMasks(size), rows.scratch(), test, column, keys.first(), size, rows.words());
    }

    @Override
    public void setVerdictOnNull(Selection rows, boolean passes) {
        rows.nullRow().reset();
        rows.nullRow().probed(passes, passes);
    }
}

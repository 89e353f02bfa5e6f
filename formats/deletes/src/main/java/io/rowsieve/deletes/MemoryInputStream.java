package io.rowsieve.deletes;

import io.rowsieve.Memory;
import java.io.InputStream;

/** Reads memory from its start, so that a parser needs no copy of the whole. */
final class MemoryInputStream extends InputStream {
    private final Memory memory;
    private long position;

    MemoryInputStream(Memory memory) {
        this.memory = memory;
    }

    @Override
    public int read() {
        return position < memory.byteSize() ? Byte.toUnsignedInt(memory.getByte(position++)) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        int count = (int) Math.min(length, memory.byteSize() - position);
        memory.copyTo(position, target, offset, count);
        position += count;
        return count == 0 && length > 0 ? -1 : count;
    }
}

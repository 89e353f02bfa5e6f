package io.rowsieve.orc;

import io.rowsieve.MalformedDataException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Arrays that share one limit, and that serve one stripe after another. */
final class Buffers {
    private static final byte[] EMPTY = {};

    /** An array that grows within the limit. */
    final class Buffer {
        byte[] bytes = EMPTY;

        /** Makes room, keeping the content, or refuses the section at the given place in the file. */
        void reserve(long size, long fileOffset) {
            if (size <= bytes.length) {
                return;
            }
            int most = bytes.length + room;
            if (size > most) {
                throw new MalformedDataException(
                        Proto.FORMAT,
                        fileOffset,
                        "a footer, or the indexes of one stripe, may take at most " + Sections.MAX_BYTES + " bytes");
            }
            bytes = Arrays.copyOf(bytes, (int) Math.min(most, Math.max(size, bytes.length * 3L / 2)));
            room = most - bytes.length;
        }
    }

    private final int limit;
    private final List<Buffer> all = new ArrayList<>();
    private int inUse;
    private int room;

    Buffers(int limit) {
        this.limit = limit;
        this.room = limit;
    }

    /** How much the buffers may still grow, all together. */
    int room() {
        return room;
    }

    Buffer next() {
        if (inUse == all.size()) {
            all.add(new Buffer());
        }
        return all.get(inUse++);
    }

    /** Hands the buffers out again, unless they are so large that they would crowd out the next stripe's. */
    void reuse() {
        inUse = 0;
        if (limit - room > limit / 4) {
            release();
        }
    }

    void release() {
        all.clear();
        inUse = 0;
        room = limit;
    }
}

package io.rowsieve.orc;

import io.rowsieve.MalformedDataException;
import io.rowsieve.internal.memory.Wire;
import java.io.IOException;

/**
 * Walks forward through a stream of Bloom filters, holding about one chunk of it. A stripe's filters take megabytes, and
 * probing them while they are still in the CPU's cache is quicker than loading them all first.
 */
final class FilterCursor implements FilterStream {
    private static final int ENTRY_TAG = 1 << Wire.TYPE_BITS | Wire.DELIMITED;
    private static final int MAX_ENTRY_HEADER = 11;

    /** Sees every entry go by, and may copy it. */
    interface Keeper {
        void offer(Proto entry);

        /** The stream has ended, and is sound. */
        void finish();
    }

    private final SectionReader section;
    private final int expected;
    private final Keeper keeper;

    /** The first byte of the window that has not been walked. */
    private int start;

    private int entries;

    FilterCursor(SectionReader section, int expected, Keeper keeper) {
        this.section = section;
        this.expected = expected;
        this.keeper = keeper;
    }

    @Override
    public Proto entry(int index) throws IOException {
        int length = 0;
        while (entries <= index) {
            length = passEntry();
        }
        return passed(length);
    }

    @Override
    public void finish() throws IOException {
        while (entries < expected) {
            passEntry();
        }
        if (fill(1)) {
            throw section.malformed("it has more than the " + expected + " entries that are needed");
        }
        keeper.finish();
    }

    private Proto passed(int length) {
        return section.message(start).part(start - length, start);
    }

    /** Returns the entry's length. It ends at {@link #start}. */
    private int passEntry() throws IOException {
        fill(MAX_ENTRY_HEADER);
        if (start == section.end()) {
            throw section.malformed("it has " + entries + " entries where " + expected + " are needed");
        }
        Proto header = section.message(start);
        long length;
        try {
            length = header.readVarint() == ENTRY_TAG ? header.readVarint() : -1;
        } catch (MalformedDataException garbled) {
            length = -1;
        }
        start = header.position();
        if (length < 0 || length > Sections.MAX_BYTES || !fill((int) length)) {
            throw section.malformed("entry " + entries + " is cut short or garbled");
        }
        start += (int) length;
        keeper.offer(passed((int) length));
        entries++;
        return (int) length;
    }

    /** Returns whether the stream still has this many bytes, which then lie in the window. */
    private boolean fill(int count) throws IOException {
        while (section.end() - start < count) {
            if (!section.hasMore()) {
                return false;
            }
            section.slide(start);
            start = 0;
            section.readMore();
        }
        return true;
    }
}

package io.rowsieve.orc;

/** Where each element of a repeated field lies in its message, so that only the wanted ones are parsed. */
final class Entries {
    private final Proto message;
    private final int[] starts;
    private final int[] ends;

    /** Refuses any other number of elements than the expected one: they would describe the wrong rows or columns. */
    Entries(Proto unread, int field, int expected) {
        message = unread;
        // An element takes two bytes or more.
        int room = Math.min(expected, (unread.end - unread.start) / 2);
        starts = new int[room];
        ends = new int[room];
        int count = 0;
        while (unread.next()) {
            if (unread.field() == field) {
                if (count < room) {
                    ends[count] = unread.position();
                    starts[count] = ends[count] - unread.length();
                }
                count++;
            }
        }
        if (count != expected) {
            throw unread.malformed("it has " + count + " entries where " + expected + " are needed");
        }
    }

    Proto get(int index) {
        return message.part(starts[index], ends[index]);
    }

    long bytesHeld() {
        return message.bytes.length + 2L * Integer.BYTES * starts.length;
    }
}

package io.rowsieve.orc;

import io.rowsieve.internal.memory.Wire;
import io.rowsieve.orc.KnownWriters.Claim;
import io.rowsieve.predicate.internal.io.Input.Span;
import io.rowsieve.predicate.internal.io.Split;
import io.rowsieve.predicate.internal.selection.RowGroups;
import io.rowsieve.predicate.internal.trust.Trust;
import io.rowsieve.predicate.internal.value.DayCount;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A file's footer: its stripes and row groups, its schema and its writer. */
final class Footer {
    static final int STATISTICS_FIELD = 7;
    static final int MAX_STRIPES = 500_000;

    private static final int TYPES_FIELD = 4;
    private static final byte STRUCT = 12;
    private static final int MAX_VERSION_BYTES = 1_000;

    /** Far above any real file, and low enough that sums of rows cannot overflow. */
    private static final long MAX_ROWS = 1L << 60;

    /** {@code offset} is where its streams start. */
    record Stripe(long offset, long footerOffset, long footerLength, long rows) {
        Span footer() {
            return new Span(footerOffset, footerLength);
        }
    }

    final List<Stripe> stripes = new ArrayList<>();
    final Schema schema;
    final Writer writer;
    final Trust<OrcType, Claim> trust;
    final DayCount days;
    final RowGroups groups;
    final long rows;

    private final Proto message;
    /** The number of each stripe's first group, then the number of groups. */
    private final int[] firstGroups;

    private long stride;

    /** Stands in for the footer of a file of zero bytes: its one type is a struct with no fields. */
    static Footer ofNothing(PostScript script) {
        byte[] message = {TYPES_FIELD << Wire.TYPE_BITS | Wire.DELIMITED, 2, 1 << Wire.TYPE_BITS | Wire.VARINT, STRUCT};
        return new Footer(new Proto(message, 0, message.length, 0), script);
    }

    Footer(Proto message, PostScript script) {
        this.message = message;
        int typeCount = 0;
        long statedRows = -1;
        long writerId = 0;
        long calendar = 0;
        String software = "";
        BitSet encrypted = new BitSet();
        while (message.next()) {
            switch (message.field()) {
                case 3 -> addStripe(message.message(), script.metadataOffset);
                case TYPES_FIELD -> typeCount++;
                case 6 -> statedRows = message.upTo(MAX_ROWS, "a row count");
                case 8 -> stride = message.upTo(Integer.MAX_VALUE, "a row index stride");
                case 9 -> writerId = message.varint();
                case 10 -> findEncryptedRoots(message.message(), encrypted);
                case 11 -> calendar = message.varint();
                case 12 -> software = message.text(MAX_VERSION_BYTES, "a software version");
                default -> {}
            }
        }
        schema = new Schema(reread(), TYPES_FIELD, typeCount, encrypted);
        days = calendar == 1 ? DayCount.HYBRID : calendar == 2 ? DayCount.PROLEPTIC : DayCount.UNKNOWN;
        writer = new Writer(writerId, script.writerVersion, software, script.majorVersion > 0, schema.hasIcebergIds());
        trust = new Trust<>(KnownWriters.CHECKED, KnownWriters.FAULTS, writer.signatures());
        firstGroups = new int[stripes.size() + 1];
        rows = countGroups();
        if (statedRows >= 0 && statedRows != rows) {
            throw message.malformed("the footer counts " + statedRows + " rows, and its stripes " + rows);
        }
        groups = cutGroups();
    }

    Proto reread() {
        return message.part(message.start, message.end);
    }

    /** One past the last stripe gives the number of groups. */
    int firstGroup(int stripe) {
        return firstGroups[stripe];
    }

    int groupCount(int stripe) {
        return firstGroups[stripe + 1] - firstGroups[stripe];
    }

    IntStream groupsOf(int stripe) {
        return IntStream.range(firstGroups[stripe], firstGroups[stripe + 1]);
    }

    int[] groupsOf(Split split) {
        return IntStream.range(0, stripes.size())
                .filter(stripe -> split.contains(stripes.get(stripe).offset()))
                .flatMap(this::groupsOf)
                .toArray();
    }

    int stripeOf(int group) {
        int low = 0;
        int high = stripes.size() - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (firstGroups[middle + 1] <= group) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    boolean hasRowIndex() {
        return stride > 0;
    }

    private void addStripe(Proto stripe, long contentEnd) {
        if (stripes.size() == MAX_STRIPES) {
            throw stripe.malformed("there are more than " + MAX_STRIPES + " stripes");
        }
        long offset = 0;
        long indexLength = 0;
        long dataLength = 0;
        long footerLength = 0;
        long stripeRows = 0;
        while (stripe.next()) {
            switch (stripe.field()) {
                case 1 -> offset = stripe.upTo(contentEnd, "a stripe offset");
                case 2 -> indexLength = stripe.upTo(contentEnd, "an index length");
                case 3 -> dataLength = stripe.upTo(contentEnd, "a data length");
                case 4 -> footerLength = stripe.upTo(contentEnd, "a stripe footer length");
                case 5 -> stripeRows = stripe.upTo(MAX_ROWS, "a stripe's row count");
                default -> {}
            }
        }
        // Stripes that shared their bytes could make a small file cost any amount of work.
        Stripe previous = stripes.isEmpty() ? new Stripe(0, 0, 0, 0) : stripes.get(stripes.size() - 1);
        long footerOffset = offset + indexLength + dataLength;
        if (offset < previous.footerOffset() + previous.footerLength() || footerOffset + footerLength > contentEnd) {
            throw stripe.malformed("stripe " + stripes.size() + " overlaps another, or the file's tail");
        }
        stripes.add(new Stripe(offset, footerOffset, footerLength, stripeRows));
    }

    private static void findEncryptedRoots(Proto encryption, BitSet roots) {
        while (encryption.next()) {
            if (encryption.field() == 3) {
                int root = 0;
                Proto variant = encryption.message();
                while (variant.next()) {
                    if (variant.field() == 1) {
                        root = (int) variant.upTo(Schema.MAX_TYPES, "an encrypted column's number");
                    }
                }
                roots.set(root);
            }
        }
    }

    /** Without an index, a stripe is one group. */
    private long groupRows() {
        return hasRowIndex() ? stride : MAX_ROWS;
    }

    /** Fills {@link #firstGroups}, and returns the number of rows. */
    private long countGroups() {
        long total = 0;
        for (int i = 0; i < stripes.size(); i++) {
            long stripeRows = stripes.get(i).rows();
            long next = firstGroups[i] + (stripeRows + groupRows() - 1) / groupRows();
            total += stripeRows;
            if (next > RowGroups.MAX_GROUPS || total > MAX_ROWS) {
                throw message.malformed("there are more than " + RowGroups.MAX_GROUPS + " row groups, or 2^60 rows");
            }
            firstGroups[i + 1] = (int) next;
        }
        return total;
    }

    private RowGroups cutGroups() {
        long[] starts = new long[firstGroups[stripes.size()] + 1];
        int group = 0;
        for (Stripe stripe : stripes) {
            for (long left = stripe.rows(); left > 0; left -= groupRows(), group++) {
                starts[group + 1] = starts[group] + Math.min(left, groupRows());
            }
        }
        return new RowGroups(starts);
    }
}

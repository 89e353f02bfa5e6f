package io.rowsieve.orc;

import io.rowsieve.predicate.internal.io.Input.Span;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What a stripe's footer says of its index streams: where they lie, and how their filters are encoded. */
final class StripeLayout {
    static final int ROW_INDEX = 6;
    static final int BLOOM_FILTER = 7;
    static final int BLOOM_FILTER_UTF8 = 8;

    /** A map entry, its key and its span. */
    private static final int BYTES_PER_STREAM = 96;

    private final Map<Integer, Span> streams = new HashMap<>();

    /** As many as the footer lists. Room for every type would let tiny stripes cost far more than their bytes. */
    private final long[] bloomEncodings;

    StripeLayout(Proto message, Footer.Stripe stripe, int typeCount) {
        LongStream.Builder encodings = LongStream.builder();
        long offset = stripe.offset();
        int column = 0;
        while (message.next()) {
            if (message.field() == 1) {
                offset = addStream(message.message(), offset, stripe.footerOffset(), typeCount);
            } else if (message.field() == 2 && column < typeCount) {
                encodings.add(bloomEncoding(message.message()));
                column++;
            }
        }
        bloomEncodings = encodings.build().toArray();
        // Streams have no offsets, so one wrong length would shift all that follow onto other columns' bytes.
        if (offset != stripe.footerOffset()) {
            throw message.malformed("its streams do not fill the stripe");
        }
    }

    @Nullable
    Span stream(int column, int kind) {
        return streams.get(key(column, kind));
    }

    long bloomEncoding(int column) {
        return column < bloomEncodings.length ? bloomEncodings[column] : 0;
    }

    long bytesHeld() {
        return (long) streams.size() * BYTES_PER_STREAM + (long) bloomEncodings.length * Long.BYTES;
    }

    private static int key(int column, int kind) {
        return 3 * column + kind - ROW_INDEX;
    }

    private long addStream(Proto stream, long offset, long end, int typeCount) {
        long kind = 0;
        int column = 0;
        long length = 0;
        while (stream.next()) {
            switch (stream.field()) {
                case 1 -> kind = stream.varint();
                case 2 -> column = (int) stream.upTo(typeCount - 1, "a stream's column number");
                case 3 -> length = stream.upTo(end - offset, "a stream length");
                default -> {}
            }
        }
        boolean isIndex = kind >= ROW_INDEX && kind <= BLOOM_FILTER_UTF8 && length > 0;
        if (isIndex && streams.put(key(column, (int) kind), new Span(offset, length)) != null) {
            throw stream.malformed("column " + column + " has the same index stream twice");
        }
        return offset + length;
    }

    private static long bloomEncoding(Proto encoding) {
        long found = 0;
        while (encoding.next()) {
            if (encoding.field() == 3) {
                found = encoding.varint();
            }
        }
        return found;
    }
}

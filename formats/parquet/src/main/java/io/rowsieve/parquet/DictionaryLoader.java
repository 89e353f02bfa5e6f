package io.rowsieve.parquet;

import io.rowsieve.Keys;
import io.rowsieve.MalformedDataException;
import io.rowsieve.predicate.internal.io.Input;
import io.rowsieve.predicate.internal.io.Input.Span;
import java.io.IOException;
import java.util.List;
import java.util.zip.CRC32;

/**
 * Reads dictionaries for one pass over the row groups. One that is damaged or too large is refused with a {@link
 * MalformedDataException}.
 */
final class DictionaryLoader {
    /** Of one row group, both stored and expanded. Most writers stop a dictionary at 1 MiB. */
    private static final int MAX_BYTES = 16 << 20;

    /** More than any header of a dictionary takes. */
    private static final int HEADER_BYTES = 48;

    private final Input input;
    private final long end;
    private final IndexBudget budget;
    private long expandedBytes;

    DictionaryLoader(Input input, Footer footer) {
        this.input = input;
        end = footer.offset();
        budget = new IndexBudget("dictionaries", MAX_BYTES, end);
    }

    void startGroup() {
        budget.startGroup();
        expandedBytes = 0;
    }

    /** Returns the whole page where the footer says how long it is, and else its header. */
    Span start(ColumnChunk chunk) {
        long offset = chunk.firstPageOffset();
        long length = chunk.dataOffset > offset ? chunk.dataOffset - offset : Math.min(HEADER_BYTES, end - offset);
        return budget.check(new Span(offset, length));
    }

    /** Returns the page, with its header. */
    Span locate(ColumnChunk chunk) throws IOException {
        return locate(chunk, headerOf(chunk));
    }

    Keys load(ColumnChunk chunk, ValueType type) throws IOException {
        DictionaryHeader header = headerOf(chunk);
        Span page = locate(chunk, header);
        if (header.expandedBytes > MAX_BYTES - expandedBytes) {
            throw malformed(chunk, "the row group's dictionaries expand past the limit of " + MAX_BYTES + " bytes");
        }
        budget.spend(List.of(page));
        expandedBytes += header.expandedBytes;
        byte[] stored = input.readBytes(page.offset() + header.length, header.storedBytes);
        if (header.checksum.isPresent() && header.checksum.getAsInt() != checksumOf(stored)) {
            throw malformed(chunk, "its checksum is wrong");
        }
        if (header.entries == 0 && chunk.nullCount != chunk.valueCount) {
            throw malformed(chunk, "it is empty, although the column may have values");
        }
        return new PlainValues(type, page.offset()).read(expand(chunk, stored, header.expandedBytes), header.entries);
    }

    private DictionaryHeader headerOf(ColumnChunk chunk) throws IOException {
        Span start = start(chunk);
        byte[] bytes = input.readBytes(start.offset(), (int) Math.min(HEADER_BYTES, start.length()));
        return new DictionaryHeader(new ThriftCursor(Footer.FORMAT, bytes, start.offset()));
    }

    private Span locate(ColumnChunk chunk, DictionaryHeader header) {
        Span page = new Span(chunk.firstPageOffset(), (long) header.length + header.storedBytes);
        if (chunk.dataOffset > page.offset() && chunk.dataOffset - page.offset() != page.length()) {
            throw malformed(chunk, "it does not end where the data begins");
        }
        return budget.check(page);
    }

    private static byte[] expand(ColumnChunk chunk, byte[] stored, int length) {
        Codec[] codecs = Codec.values();
        if (chunk.codec < 0 || chunk.codec >= codecs.length) {
            throw malformed(chunk, "its codec, number " + chunk.codec + ", is unknown");
        }
        byte[] expanded = new byte[length];
        boolean filled;
        try {
            filled = codecs[chunk.codec].expand(stored, expanded);
        } catch (IOException | RuntimeException e) {
            throw malformed(chunk, "it cannot be expanded as " + codecs[chunk.codec] + ": " + e.getMessage());
        }
        if (!filled) {
            throw malformed(chunk, "it expands to another length than its header's");
        }
        return expanded;
    }

    private static int checksumOf(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    private static MalformedDataException malformed(ColumnChunk chunk, String problem) {
        return new MalformedDataException(Footer.FORMAT, chunk.firstPageOffset(), problem);
    }
}

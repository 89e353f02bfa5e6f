package io.rowsieve.orc;

import io.rowsieve.orc.Buffers.Buffer;
import io.rowsieve.predicate.internal.io.Input;
import io.rowsieve.predicate.internal.io.Input.Span;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Opens the sections of a file, its footers and index streams, with requests that suit where the file lies. */
final class Sections {
    /** The most that one section, or all that is held of a stripe's indexes, may take. */
    static final int MAX_BYTES = 64 << 20;

    /** Of the statistics of all stripes. */
    static final int MAX_METADATA_BYTES = MAX_BYTES / 4;

    /** A request to a store is never made smaller than this to save memory. */
    private static final int MIN_REQUEST = 128 << 10;

    private final Input input;
    private final @Nullable ChunkExpander expander;

    /** For the stored bytes of a section that is read whole. */
    private final Buffers scratch = new Buffers(MAX_BYTES);

    Sections(Input input, Codec codec, int blockSize) {
        this.input = input;
        this.expander = codec == Codec.NONE ? null : new ChunkExpander(codec, blockSize);
    }

    /** Returns a message that owns its bytes. */
    Proto read(Span span) throws IOException {
        return read(span, new Buffers(MAX_BYTES).next());
    }

    /** Reads a whole section in one request. The message is valid until {@code out} is used again. */
    Proto read(Span span, Buffer out) throws IOException {
        out.reserve(span.length(), span.offset());
        scratch.reuse();
        SectionReader section = new SectionReader(input, span, expander, out, (int) span.length(), scratch.next());
        while (section.hasMore()) {
            section.readMore();
        }
        return section.message(0);
    }

    /** Opens a section to be walked. A store is asked for all of it at once, if that takes half the room or less. */
    SectionReader open(Span span, Buffers buffers) {
        int requestBytes = input.isLocal() || input.holds(span) ? 0 : Math.max(MIN_REQUEST, buffers.room() / 2);
        return new SectionReader(input, span, expander, buffers.next(), requestBytes, buffers.next());
    }

    /** Lets go of the scratch space. */
    void release() {
        scratch.release();
        if (expander != null) {
            expander.release();
        }
    }
}

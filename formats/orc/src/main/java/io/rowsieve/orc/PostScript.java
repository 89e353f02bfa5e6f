package io.rowsieve.orc;

import io.rowsieve.MalformedDataException;
import io.rowsieve.predicate.internal.io.Input;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** The uncompressed message at the end of a file, which says how to read the rest. */
final class PostScript {
    private static final byte[] MAGIC = "ORC".getBytes(StandardCharsets.US_ASCII);
    private static final List<Codec> CODECS = List.of(Codec.values());
    private static final int DEFAULT_BLOCK_SIZE = 256 << 10;

    /** One read of this much usually brings the footer and the stripe statistics too. */
    private static final int TAIL_GUESS = 16 << 10;

    long footerOffset;
    long footerLength;
    long metadataOffset;
    long metadataLength;
    Codec codec = Codec.NONE;
    int blockSize = DEFAULT_BLOCK_SIZE;
    long writerVersion;
    /** The first number of the file version: 0 in every released one. */
    long majorVersion = -1;

    private PostScript() {}

    static PostScript read(Input input) throws IOException {
        long size = input.size();
        if (size == 0) {
            return new PostScript();
        }
        if (size <= MAGIC.length) {
            throw new MalformedDataException(Proto.FORMAT, 0, "a file of " + size + " bytes is too short to be ORC");
        }
        if (!input.holds(new Input.Span(size - 1, 1))) {
            input.holdTail((int) Math.min(size, TAIL_GUESS));
        }
        int length = input.readBytes(size - 1, 1)[0] & 0xFF;
        long offset = size - 1 - length;
        // Hive 0.11 wrote the magic only at the start of the file.
        if (offset < MAGIC.length || length == 0 || !(hasMagic(input, size - 1 - MAGIC.length) || hasMagic(input, 0))) {
            throw new MalformedDataException(
                    Proto.FORMAT, size - 1, "there is no PostScript: the file is not ORC, or is cut short");
        }
        PostScript script = new PostScript();
        try {
            script.parse(new Proto(input.readBytes(offset, length), 0, length, offset), offset);
        } catch (MalformedDataException e) {
            String problem = "the PostScript is unusable, so the file may be cut short: " + e.problem();
            throw new MalformedDataException(Proto.FORMAT, offset, problem, e);
        }
        return script;
    }

    /** Where the tail begins. Stripe statistics that are too long to be used are no part of it. */
    long tailOffset() {
        return metadataLength > Sections.MAX_METADATA_BYTES ? footerOffset : metadataOffset;
    }

    private static boolean hasMagic(Input input, long offset) throws IOException {
        return Arrays.equals(input.readBytes(offset, MAGIC.length), MAGIC);
    }

    private void parse(Proto message, long offset) {
        long statedBlockSize = DEFAULT_BLOCK_SIZE;
        while (message.next()) {
            switch (message.field()) {
                case 1 -> footerLength = message.upTo(offset, "a footer length");
                case 2 -> codec = CODECS.get((int) message.upTo(CODECS.size() - 1, "a codec number"));
                case 3 -> statedBlockSize = message.varint();
                case 4 -> message.forEachVarint(part -> majorVersion = majorVersion < 0 ? part : majorVersion);
                case 5 -> metadataLength = message.upTo(offset, "a metadata length");
                case 6 -> writerVersion = message.upTo(Integer.MAX_VALUE, "a writer version");
                default -> {}
            }
        }
        if (codec != Codec.NONE) {
            if (statedBlockSize < 1 || statedBlockSize > ChunkExpander.MAX_BLOCK_SIZE) {
                throw message.malformed(
                        "the block size " + statedBlockSize + " is outside 1 to " + ChunkExpander.MAX_BLOCK_SIZE);
            }
            blockSize = (int) statedBlockSize;
        }
        footerOffset = offset - footerLength;
        metadataOffset = footerOffset - metadataLength;
        if (footerLength == 0 || metadataOffset < 0) {
            throw message.malformed("the footer and the metadata do not fit the file");
        }
    }
}

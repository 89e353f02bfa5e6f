package io.rowsieve.internal.bloom;

import static io.rowsieve.internal.memory.Wire.DELIMITED;
import static io.rowsieve.internal.memory.Wire.FIXED_32;
import static io.rowsieve.internal.memory.Wire.FIXED_64;
import static io.rowsieve.internal.memory.Wire.TYPE_BITS;
import static io.rowsieve.internal.memory.Wire.VARINT;

import io.rowsieve.BloomFormat;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** ORC's protobuf {@code BloomFilter}: the hash count, and the words as either repeated numbers or bytes. */
final class OrcMessage {
    private static final int HASH_COUNT = 1 << TYPE_BITS | VARINT;
    private static final int BITSET_WORD = 2 << TYPE_BITS | FIXED_64;
    private static final int BITSET_PACKED = 2 << TYPE_BITS | DELIMITED;
    private static final int UTF8_BITSET = 3 << TYPE_BITS | DELIMITED;
    private static final int LAST_FIELD = 3;

    private static final int TAGGED_WORD_BYTES = 1 + Long.BYTES;
    private static final int WORDS_PER_WRITE = 1024;

    private final FilterInput in;
    private boolean hasHashCount;
    private long hashCount = 1;
    private @Nullable Bytes utf8Bitset;
    private @Nullable Bytes bitset;
    private long bitsetBytes;

    private OrcMessage(FilterInput in) {
        this.in = in;
    }

    /** What precedes the words in the {@code utf8bitset} encoding. */
    static byte[] encodeHeader(FilterShape shape) {
        ByteArrayOutputStream out = startMessage(shape);
        out.write(UTF8_BITSET);
        Wire.writeVarint(out, shape.byteSize());
        return out.toByteArray();
    }

    static void writeBitset(FilterShape shape, Bytes bits, OutputStream out) throws IOException {
        startMessage(shape).writeTo(out);
        byte[] buffer = new byte[WORDS_PER_WRITE * TAGGED_WORD_BYTES];
        for (long offset = 0; offset < bits.size(); ) {
            int filled = 0;
            for (; filled < buffer.length && offset < bits.size(); filled += TAGGED_WORD_BYTES, offset += Long.BYTES) {
                buffer[filled] = BITSET_WORD;
                bits.getBytes(offset, buffer, filled + 1, Long.BYTES);
            }
            out.write(buffer, 0, filled);
        }
    }

    static FilterBits read(FilterInput in) {
        OrcMessage message = new OrcMessage(in);
        while (in.remaining() > 0) {
            message.readField();
        }
        return message.toFilter();
    }

    private static ByteArrayOutputStream startMessage(FilterShape shape) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(HASH_COUNT);
        Wire.writeVarint(out, shape.hashCount());
        return out;
    }

    private void readField() {
        long offset = in.position();
        long tag = in.readVarint();
        if (tag == HASH_COUNT) {
            hashCount = in.readVarint();
            hasHashCount = true;
        } else if (tag == BITSET_WORD) {
            readWords(Long.BYTES);
        } else if (tag == BITSET_PACKED) {
            readWords(readWordsLength());
        } else if (tag == UTF8_BITSET && utf8Bitset == null) {
            long length = readWordsLength();
            in.check(BloomFormat.ORC, length * Byte.SIZE, hashCount); // refuses before allocating
            utf8Bitset = in.readBits(length);
        } else if (tag >>> TYPE_BITS <= LAST_FIELD) {
            // Hive once wrote another message, of other hashes, under these field numbers.
            throw in.malformed(offset, "unexpected field " + (tag >>> TYPE_BITS) + " of wire type " + Wire.typeOf(tag));
        } else {
            skipUnknown(Wire.typeOf(tag), offset);
        }
    }

    private long readWordsLength() {
        long length = in.readVarint();
        in.require(length);
        if (length % Long.BYTES != 0) {
            throw in.malformed(in.position(), "a bit set of " + length + " bytes is not whole words");
        }
        return length;
    }

    private void readWords(long length) {
        in.require(length);
        if (bitset == null) {
            // The word count is not stored, but what is left of the message bounds it.
            bitset = in.allocate(Math.min(in.remaining(), Sizing.maxBits(BloomFormat.ORC) / Byte.SIZE));
        }
        if (length > bitset.size() - bitsetBytes) {
            throw in.malformed(in.position(), "the bit set is over the limit of " + bitset.size() + " bytes");
        }
        for (long end = bitsetBytes + length; bitsetBytes < end; bitsetBytes += Long.BYTES) {
            bitset.setLong(bitsetBytes, in.readLittleEndian(Long.BYTES));
        }
    }

    private void skipUnknown(int wireType, long offset) {
        switch (wireType) {
            case VARINT -> in.readVarint();
            case FIXED_64 -> in.skip(Long.BYTES);
            case DELIMITED -> in.skip(in.readVarint());
            case FIXED_32 -> in.skip(Integer.BYTES);
            default -> throw in.malformed(offset, "unknown wire type " + wireType);
        }
    }

    private FilterBits toFilter() {
        Bytes bits = utf8Bitset;
        if (bits == null) {
            if (bitset == null) {
                throw in.malformed(0, "the message has no bit set");
            }
            bits = bitset.slice(0, bitsetBytes);
        }
        FilterShape shape = in.shape(BloomFormat.ORC, bits.size() * Byte.SIZE, hashCount, 0);
        // A put would not reach the caller's bytes, or would set fewer bits than their other readers test.
        boolean unwritable = in.inPlace() && (utf8Bitset == null || !hasHashCount);
        return new FilterBits(shape, unwritable ? bits.asReadOnly() : bits);
    }
}

package io.rowsieve;

import io.rowsieve.internal.bloom.Sizing;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Varints;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** ORC's protobuf {@code BloomFilter}: the hash count, and the words as either repeated numbers or bytes. */
final class OrcMessage {
    private static final int VARINT = 0;
    private static final int FIXED_64 = 1;
    private static final int DELIMITED = 2;
    private static final int FIXED_32 = 5;

    private static final int HASH_COUNT = 1 << 3 | VARINT;
    private static final int BITSET_WORD = 2 << 3 | FIXED_64;
    private static final int BITSET_PACKED = 2 << 3 | DELIMITED;
    private static final int UTF8_BITSET = 3 << 3 | DELIMITED;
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
    static byte[] encodeHeader(BloomSpec spec) {
        ByteArrayOutputStream out = startMessage(spec);
        out.write(UTF8_BITSET);
        Varints.write(out, spec.byteSize());
        return out.toByteArray();
    }

    static void writeBitset(BloomSpec spec, Bytes bits, OutputStream out) throws IOException {
        startMessage(spec).writeTo(out);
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

    static BloomFilter read(FilterInput in) {
        OrcMessage message = new OrcMessage(in);
        while (in.remaining() > 0) {
            message.readField();
        }
        return message.toFilter();
    }

    private static ByteArrayOutputStream startMessage(BloomSpec spec) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(HASH_COUNT);
        Varints.write(out, spec.hashCount());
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
            in.spec(BloomFormat.ORC, length * Byte.SIZE, hashCount); // refuses before allocating
            utf8Bitset = in.readBits(length);
        } else if (tag >>> 3 <= LAST_FIELD) {
            // Hive once wrote another message, of other hashes, under these field numbers.
            throw in.malformed(offset, "unexpected field " + (tag >>> 3) + " of wire type " + (tag & 7));
        } else {
            skipUnknown((int) tag & 7, offset);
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
            bitset.setLong(bitsetBytes, in.readLittleEndianLong());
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

    private BloomFilter toFilter() {
        Bytes bits = utf8Bitset;
        if (bits == null) {
            if (bitset == null) {
                throw in.malformed(0, "the message has no bit set");
            }
            bits = bitset.slice(0, bitsetBytes);
        }
        BloomSpec spec = in.spec(BloomFormat.ORC, bits.size() * Byte.SIZE, hashCount);
        // A put would not reach the caller's bytes, or would set fewer bits than their other readers test.
        boolean unwritable = in.inPlace() && (utf8Bitset == null || !hasHashCount);
        return new StoredFilter(spec, unwritable ? bits.asReadOnly() : bits);
    }
}

package io.rowsieve.internal.roaring;

import static io.rowsieve.internal.roaring.RoaringBytes.malformed;
import static io.rowsieve.internal.roaring.RoaringBytes.require;

import io.rowsieve.DeletionVector.Encoding;
import io.rowsieve.MalformedDataException;
import io.rowsieve.internal.memory.Bytes;
import java.util.ArrayList;
import java.util.List;

/** Finds the buckets of a serialized set, bare or inside the frame that Iceberg, Delta Lake and Paimon share. */
public final class RoaringParser {
    public static final String FORMAT = "deletion vector";

    private final Bytes bytes;
    private final long limit;
    private final List<RoaringBucket> buckets = new ArrayList<>();
    private long at;

    private RoaringParser(Bytes bytes, long start, long limit) {
        this.bytes = bytes;
        this.at = start;
        this.limit = limit;
    }

    public static RoaringSet frame(Bytes frame) {
        long size = frame.size();
        if (size < Frame.OVERHEAD) {
            throw new MalformedDataException(FORMAT, 0, "truncated: " + size + " bytes are too few for a frame");
        }
        long payloadSize = Integer.toUnsignedLong(Integer.reverseBytes(frame.getInt(0)));
        if (payloadSize != size - Frame.OVERHEAD) {
            throw new MalformedDataException(
                    FORMAT,
                    0,
                    "the length field says " + payloadSize + " bytes, but the frame holds " + (size - Frame.OVERHEAD));
        }
        long payloadEnd = size - Integer.BYTES;
        int stored = Integer.reverseBytes(frame.getInt(payloadEnd));
        int computed = frame.slice(Integer.BYTES, payloadSize).crc32();
        if (stored != computed) {
            throw new MalformedDataException(
                    FORMAT, payloadEnd, String.format("wrong CRC-32: stored %08x, computed %08x", stored, computed));
        }
        return new RoaringParser(frame, Integer.BYTES, payloadEnd).payload();
    }

    public static RoaringSet payload(Bytes payload) {
        return new RoaringParser(payload, 0, payload.size()).payload();
    }

    public static RoaringSet bare(Bytes bitmap, Encoding encoding) {
        return new RoaringParser(bitmap, 0, bitmap.size()).body(encoding, 0xFFFFFFFFL);
    }

    private RoaringSet payload() {
        long magicAt = at;
        int magic = Integer.reverseBytes(nextInt("the magic number"));
        for (Encoding encoding : Encoding.values()) {
            if (magic == Frame.magicOf(encoding)) {
                // Row positions stop at 2^63 - 1.
                return body(encoding, Integer.MAX_VALUE);
            }
        }
        throw new MalformedDataException(FORMAT, magicAt, String.format("unknown magic bytes %08x", magic));
    }

    private RoaringSet body(Encoding encoding, long maxKey) {
        long start = at;
        switch (encoding) {
            case ROARING_32 -> readBucket(0, limit);
            case ROARING_64 -> readKeyedBuckets(maxKey);
            case DELTA_NATIVE -> readSizedBuckets();
        }
        return new RoaringSet(bytes, buckets.toArray(new RoaringBucket[0]), encoding, at - start);
    }

    private void readKeyedBuckets(long maxKey) {
        require(at, Long.BYTES, limit, "the bucket count");
        long count = bytes.getLong(at);
        at += Long.BYTES;
        checkBucketCount(count, Long.BYTES);
        long previousKey = -1;
        for (long i = 0; i < count; i++) {
            long keyAt = at;
            long key = Integer.toUnsignedLong(nextInt("a bucket key"));
            if (key <= previousKey) {
                throw malformed(keyAt, "bucket keys do not ascend: " + key + " follows " + previousKey);
            }
            if (key > maxKey) {
                throw malformed(keyAt, "bucket key " + key + " puts row positions above 2^63 - 1");
            }
            readBucket(key, limit);
            previousKey = key;
        }
    }

    private void readSizedBuckets() {
        long count = Integer.toUnsignedLong(nextInt("the bucket count"));
        checkBucketCount(count, Integer.BYTES);
        for (long key = 0; key < count; key++) {
            long size = Integer.toUnsignedLong(nextInt("a bucket size"));
            require(at, size, limit, "a bucket");
            long end = at + size;
            readBucket(key, end);
            at = end;
        }
    }

    private void checkBucketCount(long count, int fieldBytes) {
        long room = (limit - at) / (Integer.BYTES + RoaringBucket.MIN_BYTES);
        if (Long.compareUnsigned(count, room) > 0) {
            throw malformed(
                    at - fieldBytes,
                    Long.toUnsignedString(count) + " buckets cannot fit in the " + (limit - at) + " bytes that remain");
        }
    }

    private void readBucket(long key, long bucketLimit) {
        RoaringBucket bucket = new RoaringBucket(bytes, at, bucketLimit, key);
        if (bucket.containers > 0) {
            buckets.add(bucket);
        }
        at = bucket.end;
    }

    private int nextInt(String what) {
        require(at, Integer.BYTES, limit, what);
        at += Integer.BYTES;
        return bytes.getInt(at - Integer.BYTES);
    }
}

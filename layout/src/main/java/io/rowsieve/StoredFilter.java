package io.rowsieve;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.batch.BloomPipeline;
import io.rowsieve.internal.batch.Sieve;
import io.rowsieve.internal.batch.SignCheck;
import io.rowsieve.internal.bloom.FilterBits;
import io.rowsieve.internal.bloom.FilterCodec;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.bloom.FoldedWords;
import io.rowsieve.internal.bloom.Folding;
import io.rowsieve.internal.bloom.Sizing;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.HashColumn;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.keys.Validity;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.io.IOException;
import java.io.OutputStream;

/** A filter whose bits lie in memory exactly as its format stores them, so reading and writing convert nothing. */
final class StoredFilter implements BloomFilter {
    private static final byte[] ZEROS = new byte[8192];

    private final BloomSpec spec;
    private final FilterShape shape;
    private final Bytes bits;
    private final BloomPipeline pipeline;

    StoredFilter(BloomSpec spec, Bytes bits) {
        this.spec = spec;
        this.shape = spec.shape();
        this.bits = bits;
        this.pipeline = new BloomPipeline(shape, bits);
    }

    StoredFilter(FilterBits parsed) {
        this(new BloomSpec(parsed.shape()), parsed.bits());
    }

    @Override
    public BloomSpec spec() {
        return spec;
    }

    @Override
    public void put(Keys keys) {
        Selection rows = SpareSelections.borrow();
        rows.selectAll(keys.size());
        put(keys, rows, false);
        SpareSelections.giveBack(rows);
    }

    @Override
    public void put(Keys keys, Selection rows) {
        put(keys, rows, false);
    }

    void put(Keys keys, Selection rows, boolean shared) {
        bits.checkWritable();
        Column column = checked(keys, rows);
        if (column.overlaps(keys.first(), keys.size(), bits)) {
            throw new IllegalArgumentException("the keys overlap the filter's own memory");
        }
        pipeline.put(
                Backends.lanes(keys.size()), rows.scratch(), column, keys.first(), keys.size(), rows.words(), shared);
    }

    @Override
    public void mightContain(Keys keys, Selection rows) {
        Column column = checked(keys, rows);
        pipeline.probe(Backends.lanes(keys.size()), rows.scratch(), column, keys.first(), keys.size(), rows.words());
        rows.nullRow().probed(column.nullIsKey(), pipeline.passesNull(column));
    }

    @Override
    public boolean mightContainAny(Keys keys, Selection rows) {
        return Sieve.anyPasses(
                Backends.lanes(keys.size()),
                rows.scratch(),
                pipeline,
                checked(keys, rows),
                keys.first(),
                keys.size(),
                rows.words());
    }

    @Override
    public Keys hash(Keys keys) {
        Selection rows = SpareSelections.borrow();
        rows.selectAll(keys.size());
        long[] hashes = new long[keys.size()];
        hashInto(keys, rows, hashes);
        Keys hashed = new Keys(new HashColumn(new Numbers.Longs(hashes), shape, Validity.NO_NULLS), 0, keys.size());
        if (!rows.isFull()) {
            Memory validity = Memory.wrap(new byte[Masks.wordsFor(keys.size()) * Long.BYTES]);
            rows.toBitmap(validity);
            hashed = hashed.withValidity(validity);
        }
        SpareSelections.giveBack(rows);
        return hashed;
    }

    void hashInto(Keys keys, Selection rows, long[] hashes) {
        Column column = checked(keys, rows);
        Selection.checkRoom(hashes.length, keys.size());
        pipeline.hash(
                Backends.lanes(keys.size()), rows.scratch(), column, keys.first(), keys.size(), rows.words(), hashes);
    }

    Memory bitsAsMemory() {
        return new Memory(bits);
    }

    @Override
    public boolean putInt(int key) {
        return putHash(shape.hashInt(key));
    }

    @Override
    public boolean putLong(long key) {
        return putHash(shape.hashLong(key));
    }

    @Override
    public boolean putFloat(float key) {
        return putHash(shape.hashFloat(key));
    }

    @Override
    public boolean putDouble(double key) {
        return putHash(shape.hashDouble(key));
    }

    @Override
    public boolean putBytes(byte[] key) {
        if (bits.overlaps(key, Byte.BYTES, 0, key.length)) {
            throw new IllegalArgumentException("the key overlaps the filter's own memory");
        }
        return putHash(shape.hashBytes(key, 0, key.length));
    }

    @Override
    public boolean mightContainInt(int key) {
        return mightContainHash(shape.hashInt(key));
    }

    @Override
    public boolean mightContainLong(long key) {
        return mightContainHash(shape.hashLong(key));
    }

    @Override
    public boolean mightContainFloat(float key) {
        return mightContainHash(shape.hashFloat(key));
    }

    @Override
    public boolean mightContainDouble(double key) {
        return mightContainHash(shape.hashDouble(key));
    }

    @Override
    public boolean mightContainBytes(byte[] key) {
        return mightContainHash(shape.hashBytes(key, 0, key.length));
    }

    @Override
    public boolean putHash(long hash) {
        bits.checkWritable();
        return shape.put(bits, hash);
    }

    @Override
    public boolean mightContainHash(long hash) {
        return shape.mightContain(bits, hash);
    }

    @Override
    public ConcurrentWriter concurrentWriter() {
        bits.checkWritable();
        return new ConcurrentWriter(this);
    }

    @Override
    public void merge(BloomFilter other) {
        foldedToMatch(other).combineInto(bits, FoldedWords.Combination.OR);
    }

    @Override
    public void intersect(BloomFilter other) {
        foldedToMatch(other).combineInto(bits, FoldedWords.Combination.AND);
    }

    @Override
    public void clear() {
        bits.checkWritable();
        for (long done = 0; done < bits.size(); done += ZEROS.length) {
            bits.setBytes(done, ZEROS, 0, (int) Math.min(ZEROS.length, bits.size() - done));
        }
    }

    @Override
    public BloomFilter copy(Allocator allocator) {
        return foldTo(spec.bitSize(), allocator);
    }

    @Override
    public BloomFilter fold(double fpp, Allocator allocator) {
        BloomSpec.checkRate(fpp);
        return copyOf(Folding.toRate(shape, bits, fpp), allocator);
    }

    @Override
    public BloomFilter foldTo(long bitSize, Allocator allocator) {
        String problem = Sizing.problemWith(spec.format(), bitSize, spec.hashCount());
        if (problem != null) {
            throw new IllegalArgumentException("cannot fold " + spec + " to " + bitSize + " bits: " + problem);
        }
        if (!halvesTo(spec.bitSize(), bitSize)) {
            throw new IllegalArgumentException("halving " + spec.bitSize() + " bits does not give " + bitSize);
        }
        return copyOf(new FoldedWords(shape, bits, bitSize), allocator);
    }

    @Override
    public long countSetBits() {
        return words().countSetBits();
    }

    @Override
    public double expectedFpp() {
        return words().expectedFpp();
    }

    @Override
    public long estimatedKeys() {
        return words().estimatedKeys();
    }

    @Override
    public long bytesHeld() {
        return bits.size();
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        bits.checkAccessible();
        out.write(FilterCodec.header(shape));
        bits.writeTo(out);
    }

    @Override
    public void writeTo(Memory target) {
        FoldedWords words = words();
        byte[] header = FilterCodec.header(shape);
        long size = header.length + bits.size();
        Bytes output = target.output(size).slice(0, size);
        checkApart(output, "the output");
        output.setBytes(0, header, 0, header.length);
        words.combineInto(output.slice(header.length, bits.size()), FoldedWords.Combination.REPLACE);
    }

    @Override
    public void writeOrcBitsetTo(OutputStream out) throws IOException {
        if (spec.format() != BloomFormat.ORC) {
            throw new IllegalStateException("this is a " + spec.format() + " filter, not an ORC one");
        }
        bits.checkAccessible();
        FilterCodec.writeOrcBitset(shape, bits, out);
    }

    @Override
    public byte[] toByteArray() {
        bits.checkAccessible();
        byte[] serialized = Memory.newArray(spec.serializedSize());
        writeTo(Memory.wrap(serialized));
        return serialized;
    }

    @Override
    public String toString() {
        return "BloomFilter " + spec;
    }

    private Column checked(Keys keys, Selection rows) {
        rows.checkSize(keys.size(), "the keys");
        bits.checkAccessible();
        Column column = keys.column();
        column.checkAccessible();
        column.checkFits(shape);
        if (shape.format() != BloomFormat.PARQUET && SignCheck.isNeededFor(column)) {
            SignCheck.run(
                    Backends.lanesForMasks(keys.size()),
                    rows.scratch(),
                    column,
                    keys.first(),
                    keys.size(),
                    rows.words());
        }
        return column;
    }

    private StoredFilter copyOf(FoldedWords words, Allocator allocator) {
        StoredFilter copy = spec.withBitSize(words.bitSize()).allocate(allocator);
        checkApart(copy.bits, "the new memory");
        words.combineInto(copy.bits, FoldedWords.Combination.REPLACE);
        return copy;
    }

    private FoldedWords words() {
        return new FoldedWords(shape, bits, spec.bitSize());
    }

    private FoldedWords foldedToMatch(BloomFilter other) {
        bits.checkWritable();
        BloomSpec theirs = other.spec();
        checkSame("format", spec.format(), theirs.format());
        checkSame("hash count", spec.hashCount(), theirs.hashCount());
        checkSame("seed", spec.seed(), theirs.seed());
        if (!halvesTo(theirs.bitSize(), spec.bitSize())) {
            throw new IllegalArgumentException("the filters differ in bit size: " + spec.bitSize() + " and "
                    + theirs.bitSize()
                    + (halvesTo(spec.bitSize(), theirs.bitSize()) ? "; use the smaller one as the target" : ""));
        }
        Bytes theirBits = ((StoredFilter) other).bits;
        if (!bits.coincides(theirBits)) {
            checkApart(theirBits, "the other filter");
        }
        return new FoldedWords(theirs.shape(), theirBits, spec.bitSize());
    }

    private void checkApart(Bytes other, String name) {
        if (bits.overlaps(other)) {
            throw new IllegalArgumentException(name + " overlaps the filter's own memory");
        }
    }

    private static boolean halvesTo(long from, long to) {
        return from % to == 0 && Long.bitCount(from / to) == 1;
    }

    private static void checkSame(String field, Object ours, Object theirs) {
        if (!ours.equals(theirs)) {
            throw new IllegalArgumentException("the filters differ in " + field + ": " + ours + " and " + theirs);
        }
    }
}

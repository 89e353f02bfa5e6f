package io.rowsieve.tests.join;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.tests.support.Decimals;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A small filter of each form and each kind of key. Their bytes are stored for good, so their keys never change. */
public final class JoinSamples {
    private static final int ROWS = 150;

    private static final int DEFAULT_CAP = 32 << 20;

    /** Too small for a set of the rows, and large enough for a list or a Bloom filter. */
    private static final int SMALL_CAP = 2048;

    /** Too small for a list. */
    private static final int TINY_CAP = 1024;

    /** {@code isFilter} is false for a builder's bytes. */
    public record Sample(String name, Keys keys, boolean nullSafe, boolean isFilter, int cap) {
        Sample(String name, Keys keys, boolean nullSafe, boolean isFilter) {
            this(name, keys, nullSafe, isFilter, DEFAULT_CAP);
        }

        public JoinFilter.Builder emptyBuilder() {
            return emptyBuilder(Allocator.heap());
        }

        public byte[] written() {
            return writtenWith(Allocator.heap());
        }

        /** As a release wrote it, in a version of the bytes. */
        public byte[] stored(int version) {
            return JoinSamples.stored(version + "/" + name);
        }

        byte[] writtenWith(Allocator allocator) {
            JoinFilter.Builder builder = emptyBuilder(allocator).maxBytes(cap).add(keys);
            return isFilter ? builder.build().toByteArray() : builder.toByteArray();
        }

        private JoinFilter.Builder emptyBuilder(Allocator allocator) {
            JoinFilter.Builder builder = JoinFilter.builder(allocator);
            return nullSafe ? builder.nullSafe() : builder;
        }
    }

    private JoinSamples() {}

    static byte[] stored(String versionAndName) {
        try (InputStream in = JoinSamples.class.getResourceAsStream("/released/join-" + versionAndName + ".join")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Sample> all() {
        boolean[] nulls = new boolean[ROWS];
        nulls[3] = true;
        Keys dense =
                Keys.ints(IntStream.range(0, ROWS).map(row -> 3 * row - 100).toArray());
        Keys sparse = Keys.longs(
                LongStream.range(0, ROWS).map(row -> (row * row * row) << 30).toArray());
        Keys doubles = Keys.doubles(IntStream.range(0, ROWS)
                .mapToDouble(row -> row == 1 ? Double.NaN : row / -8.0)
                .toArray());
        Keys strings = Keys.copyOf(IntStream.range(0, ROWS)
                .mapToObj(row -> "pack my box with five dozen jugs ".repeat(5).substring(0, row))
                .toArray(String[]::new));
        BigInteger[] powers = IntStream.range(0, ROWS)
                .mapToObj(row -> BigInteger.valueOf(-3).pow(row / 2))
                .toArray(BigInteger[]::new);
        Keys decimals = Keys.decimals(Decimals.littleEndian(16, powers), 38, 4);
        Keys hashes = Keys.hashes(LongStream.range(0, ROWS).map(Long::reverse).toArray());
        Keys columns = Keys.of(dense, strings.withNulls(nulls), decimals);
        Random random = new Random(1);
        Keys colliding = Keys.copyOf(Stream.generate(() -> Collisions.string(16, random.nextInt(6), random))
                .limit(8)
                .toArray(byte[][]::new));
        return List.of(
                new Sample("empty", strings.slice(0, 0), false, true),
                new Sample("bitmap", dense.withNulls(nulls), true, true),
                new Sample("longs", sparse, false, true),
                new Sample("doubles", doubles, false, true),
                new Sample("strings", strings, false, true),
                new Sample("decimals", decimals, false, true),
                new Sample("hashes", hashes, false, true),
                new Sample("columns", columns, true, true),
                new Sample("builder", sparse.slice(0, 20), false, false),
                new Sample("spilled", colliding, false, true),
                new Sample("bloom-longs", sparse, false, true, SMALL_CAP),
                new Sample("bloom-columns", columns, true, true, SMALL_CAP),
                new Sample("builder-strings", strings, false, false, SMALL_CAP),
                new Sample("builder-decimals", decimals, false, false, SMALL_CAP),
                new Sample("builder-doubles", doubles, false, false),
                new Sample("builder-bloom", sparse, false, false, TINY_CAP));
    }
}

package io.rowsieve.tests.evaluating;

import static io.rowsieve.predicate.RowPredicate.column;
import static io.rowsieve.predicate.RowPredicate.parse;
import static io.rowsieve.tests.support.Refusals.assertRefused;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.table.BatchPredicate;
import io.rowsieve.predicate.table.ColumnStatistics;
import io.rowsieve.predicate.table.ColumnType;
import io.rowsieve.predicate.table.StatisticsPruner;
import io.rowsieve.predicate.table.StatisticsPruner.Match;
import io.rowsieve.predicate.table.TableSchema;
import io.rowsieve.tests.support.ExpectedBackend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchPredicateTest {
    private static final ColumnRef X = column("x");

    /** 1, 2, 3 and a null. */
    private static final Keys FEW =
            Keys.longs(new long[] {1, 2, 3, 1}).withNulls(new boolean[] {false, false, false, true});

    private static final Keys REALS =
            Keys.doubles(new double[] {Double.longBitsToDouble(-1), -0.0, 0.0, 1, Double.NaN});

    @BeforeAll
    static void checkBackend() {
        ExpectedBackend.check();
    }

    /** The rows are a negative NaN, -0.0, 0.0, 1 and NaN. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x > 0          | 0 3 4   | 3         | 3 4
            x < 0          | ''      | ''        | 0 1
            NOT x < 1      | 0 3 4   | 0 3 4     | 3 4
            NOT x > 0      | 1 2     | 0 1 2 4   | 0 1 2
            x = 0          | 1 2     | 1 2       | 2
            x = NaN        | 0 4     | ''        | 4
            x <> NaN       | 1 2 3   | 0 1 2 3 4 | 0 1 2 3
            x < NaN        | 1 2 3   | ''        | 0 1 2 3
            """)
    void eachOrderHasItsOwnNansAndZeros(String sql, String aboveAll, String unordered, String total) {
        TableSchema schema = schemaOf(ColumnType.DOUBLE);
        assertEquals(aboveAll, kept(BatchPredicate.bind(parse(sql), schema), REALS));
        assertEquals(unordered, kept(BatchPredicate.bind(parse(sql), schema, NanOrder.UNORDERED), REALS));
        assertEquals(total, kept(BatchPredicate.bind(parse(sql), schema, NanOrder.TOTAL), REALS));
    }

    @Test
    void aJoinFilterIsTheListOfItsKeys() {
        Keys two = Keys.ints(new int[] {2});
        Keys twoAndNull = Keys.ints(new int[] {2, 0}).withNulls(new boolean[] {false, true});
        assertKeptAndNot("1", "0 2", X.in(join().add(twoAndNull).build()));
        assertKeptAndNot("1 3", "0 2", X.in(join().nullSafe().add(twoAndNull).build()));
        assertKeptAndNot("1", "0 2 3", X.in(join().nullSafe().add(two).build()));
        assertKeptAndNot("", "0 1 2 3", X.in(join().build()));
        assertKeptAndNot("1", "0 2", X.in(two));
        assertKeptAndNot("1", "", X.in(twoAndNull));
        assertKeptAndNot("", "0 1 2 3", X.in(List.of()));
    }

    @Test
    void aJoinMatchesNansAndZerosInEveryOrder() {
        JoinFilter keys = join().add(Keys.doubles(new double[] {0, Double.NaN})).build();
        for (NanOrder order : NanOrder.values()) {
            assertEquals("0 1 2 4", kept(BatchPredicate.bind(X.in(keys), schemaOf(ColumnType.DOUBLE), order), REALS));
        }
    }

    @Test
    void aJoinsKeysAreConvertedToTheColumnsUnit() {
        Keys keys = Keys.longs(new long[] {2_000, 2_500, 3});
        JoinFilter filter = join().add(keys).build();
        assertEquals("1", kept(X.inTimestamps(filter, MICROSECONDS), ColumnType.instant(MILLISECONDS), FEW));
        assertEquals("2", kept(X.inTimestamps(filter, MILLISECONDS), ColumnType.instant(MILLISECONDS), FEW));
        assertEquals("1", kept(X.inDecimals(filter, 5), ColumnType.decimal(9, 2), FEW));
        assertEquals("2", kept(X.inDecimals(filter, 2), ColumnType.decimal(30, 2), FEW.asDecimals(9, 2)));
        assertEquals("1", kept(X.in(join().add(keys.asDecimals(9, 5)).build()), ColumnType.decimal(9, 2), FEW));
        assertEquals("0 2", kept(X.inDecimals(filter, 5).negate(), ColumnType.decimal(9, 2), FEW));
    }

    @Test
    void aBitmapOfMoreKeysThanAListHoldsIsStillExact() {
        JoinFilter evens = join().add(Keys.longs(
                        LongStream.range(0, 1_100_000).map(n -> 2 * n).toArray()))
                .build();
        assertKeptAndNot("1", "0 2", X.in(evens));
    }

    @Test
    void whatIsNotExactIsRefusedUnlessItIsBoundLoosely() {
        long[] many = new Random(1).longs(5_000).toArray();
        many[0] = 2;
        JoinFilter bloom = join().maxBytes(1 << 15).add(Keys.longs(many)).build();
        assertEquals("bloom", bloom.form());
        assertInexact("unknown()", "0 1", parse("x < 3 AND NOT UNKNOWN"));
        assertInexact("'a' has no certain meaning for x (integer)", "0 1 2", parse("x = 'a'"));
        assertInexact("the prefix 'a' has no certain meaning", "0 1 2", parse("x NOT LIKE 'a%'"));
        assertInexact("the join filter on x (integer) does not hold its keys exactly", "1", X.in(bloom));
        assertInexact("does not hold its keys exactly", "0 1 2", X.in(bloom).negate());
        assertInexact(
                "without bounds", "0 1 2", X.in(join().add(Keys.hashes(many)).build()));
        assertRefused("unknown column y", () -> BatchPredicate.bind(parse("y = 1"), schemaOf(ColumnType.INTEGER)));
    }

    @Test
    void aListTooLongForOneSetIsExact() {
        long[] listed = new Random(2).longs(300_000).map(n -> n | 1).toArray();
        long[] probed = LongStream.concat(
                        Arrays.stream(listed).limit(2_000),
                        new Random(3).longs(50_000).map(n -> n & -2))
                .toArray();
        Selection rows = all(probed.length);
        BatchPredicate.bind(X.in(Keys.longs(listed)), schemaOf(ColumnType.INTEGER))
                .narrow(new Keys[] {Keys.longs(probed)}, rows);
        assertEquals(
                IntStream.range(0, 2_000).boxed().toList(),
                Arrays.stream(rows.toRowIds()).boxed().toList());

        String huge = "m".repeat(2 << 20);
        RowPredicate texts = X.in(Keys.copyOf(new String[] {"a", "b", huge, "y", "z"}));
        assertEquals("0 3", kept(texts, ColumnType.BYTES, Keys.copyOf(new String[] {huge, huge + "m", "c", "z"})));
    }

    @Test
    void everyByteOfATextCounts() {
        for (int length : new int[] {1, 8, 9, 63, 64, 65, 150}) {
            String text = "m".repeat(length);
            // Row i has a later letter at place i. The last two are the text itself, and a longer one.
            Keys rows = Keys.copyOf(IntStream.rangeClosed(0, length + 1)
                    .mapToObj(at -> at < length ? text.substring(0, at) + "n" + text.substring(at + 1) : "m".repeat(at))
                    .toArray(String[]::new));
            assertEquals("" + length, kept(X.equalTo(Literal.of(text)), ColumnType.BYTES, rows));
            assertEquals("" + length, kept(X.atMost(Literal.of(text)), ColumnType.BYTES, rows));
            assertEquals(length + " " + (length + 1), kept(X.startsWith(text), ColumnType.BYTES, rows));
        }
    }

    /** Only the summary of many keys has a range that runs from a number up to NaN. */
    @Test
    void aSummarysNanKeepsRowsThatMayHoldOneInEveryOrder() {
        double[] keys = new Random(1)
                .longs(3_000, 1L << 62, 0x7ffL << 52)
                .mapToDouble(Double::longBitsToDouble)
                .toArray();
        keys[0] = Double.NaN;
        keys[1] = Double.POSITIVE_INFINITY;
        RowPredicate join =
                X.in(join().maxBytes(1 << 15).add(Keys.doubles(keys)).build());
        ColumnStatistics ones = ColumnStatistics.UNKNOWN.withBounds(Literal.of(1), Literal.of(1));
        TableSchema schema = schemaOf(ColumnType.DOUBLE);
        assertEquals(Match.NONE, StatisticsPruner.bind(join, schema).judge(column -> ones.withoutNans()));
        assertEquals(
                Match.MAYBE,
                StatisticsPruner.bind(join, schema, NanOrder.UNORDERED).judge(column -> ones));
        assertEquals(
                Match.MAYBE,
                StatisticsPruner.bind(join.and(parse("x < 0")), schema).judge(column -> ones));
    }

    @Test
    void aUuidMayBeSpelledAndAnyTypeTestedForNull() {
        Keys ids = Keys.fixedWidth(Memory.wrap(HexFormat.of().parseHex("00".repeat(16) + "ab".repeat(16))), 16);
        assertEquals("1", kept(parse("x = 'abababab-abab-abab-abab-abababababab'"), ColumnType.UUID, ids));
        assertEquals("3", kept(parse("x IS NULL"), ColumnType.OTHER, FEW));
    }

    @Test
    void theTermThatDropsTheMostComesToRunFirstAndSparesTheOthers() {
        TableSchema schema = TableSchema.builder()
                .add("a", ColumnType.INTEGER)
                .add("b", ColumnType.INTEGER)
                .add("s", ColumnType.BYTES)
                .build();
        Keys[] columns = {FEW, FEW, Keys.copyOf(new String[] {"p", "q", "r", "s"})};
        BatchPredicate predicate = BatchPredicate.bind(parse("s > 'a' AND a > 0 AND b > 9"), schema);
        List<List<Integer>> asked = new ArrayList<>();
        for (int batch = 0; batch < 3; batch++) {
            List<Integer> order = new ArrayList<>();
            predicate.narrow(
                    column -> {
                        order.add(column);
                        return columns[column];
                    },
                    all(4));
            asked.add(order);
        }
        assertEquals(List.of(List.of(0, 1), List.of(1), List.of(1)), asked);
    }

    @Test
    void aDictionarysVerdictsServeItsNullIdsToo() {
        Keys ids = Keys.ints(new int[] {0, 1, 0}).withNulls(new boolean[] {false, false, true});
        for (String sql : List.of("x = 2", "x = 2 OR x IS NULL", "x IS DISTINCT FROM 1", "x <> 1")) {
            Selection entries = all(3);
            BatchPredicate.bind(parse(sql), schemaOf(ColumnType.INTEGER)).narrow(new Keys[] {FEW.slice(0, 3)}, entries);
            Selection rows = all(3);
            rows.andLookup(ids, entries);
            assertEquals(sql.contains(" IS ") ? "[1, 2]" : "[1]", Arrays.toString(rows.toRowIds()), sql);
        }
    }

    @Test
    void badColumnsAreNamedAndChangeNothing() {
        TableSchema schema = TableSchema.builder()
                .add("x", ColumnType.INTEGER)
                .add("d", ColumnType.decimal(9, 2))
                .add("s", ColumnType.BYTES)
                .add("unused", ColumnType.DATE)
                .build();
        BatchPredicate predicate = BatchPredicate.bind(parse("x < 3 AND d > 0 AND s <> 'a'"), schema);
        Keys text = Keys.copyOf(new String[] {"a", "b", "c", "d"});
        Selection rows = all(4);
        interface Check {
            void refuses(String words, Keys... columns);
        }
        Check check = (words, columns) -> {
            assertRefused(words, () -> predicate.narrow(columns, rows));
            assertTrue(rows.isFull());
        };
        check.refuses("the schema has 4 columns, and 3 are given", FEW, FEW, text);
        check.refuses("no keys are given for the column s", FEW, FEW, null, null);
        check.refuses("the column d has 3", FEW, FEW.slice(0, 3), text, null);
        check.refuses("x (integer) takes ints or signed longs", FEW.unsigned(), FEW, text, null);
        check.refuses("not hashes", FEW.sparkRuntimeHashed(), FEW, text, null);
        check.refuses("d (decimal(9,2)) takes decimals of that scale", FEW, FEW.asDecimals(9, 3), text, null);
        check.refuses("run backwards", FEW, FEW, Keys.binary(new int[] {0, 3, 1, 2, 3}, new byte[3]), null);
        check.refuses("outside the 2 entries", FEW, FEW, Keys.dictionary(FEW, text.slice(0, 2)), null);

        predicate.narrow(new Keys[] {FEW, FEW, text, null}, rows);
        assertEquals("[1]", Arrays.toString(rows.toRowIds()));
    }

    /** Written out it would have 2^250 terms. */
    @Test
    void sharedPartsAreEvaluatedOnceAndTheDeepestPredicateFitsASmallStack() throws Exception {
        TableSchema schema = TableSchema.builder()
                .add("x", ColumnType.INTEGER)
                .add("y", ColumnType.INTEGER)
                .build();
        RowPredicate shared = parse("x > 1 AND y < 3");
        for (int level = 0; level < 250; level++) {
            shared = shared.and(column("y").atLeast(Literal.of(2))).or(shared.and(X.lessThan(Literal.of(2))));
        }
        RowPredicate deepest = shared;
        Selection rows = all(4);
        FutureTask<?> task =
                new FutureTask<>(() -> BatchPredicate.bind(deepest, schema).narrow(new Keys[] {FEW, FEW}, rows), null);
        new Thread(null, task, "small", 256 << 10).start();
        task.get();
        assertEquals("[1]", Arrays.toString(rows.toRowIds()));
    }

    private static void assertInexact(String cause, String keptLoosely, RowPredicate predicate) {
        TableSchema schema = schemaOf(ColumnType.INTEGER);
        assertRefused(cause, () -> BatchPredicate.bind(predicate, schema));
        BatchPredicate loose = BatchPredicate.bindLoosely(predicate, schema, NanOrder.ABOVE_ALL);
        assertFalse(loose.isExact());
        assertEquals(keptLoosely, kept(loose, FEW));
    }

    private static void assertKeptAndNot(String expected, String byNegation, RowPredicate predicate) {
        assertEquals(expected, kept(predicate, ColumnType.INTEGER, FEW));
        assertEquals(byNegation, kept(predicate.negate(), ColumnType.INTEGER, FEW));
    }

    private static String kept(RowPredicate predicate, ColumnType type, Keys keys) {
        return kept(BatchPredicate.bind(predicate, schemaOf(type)), keys);
    }

    private static String kept(BatchPredicate predicate, Keys keys) {
        Selection rows = all(keys.size());
        predicate.narrow(new Keys[] {keys}, rows);
        return Arrays.toString(rows.toRowIds()).replaceAll("[\\[\\],]", "");
    }

    private static Selection all(int size) {
        Selection rows = new Selection();
        rows.selectAll(size);
        return rows;
    }

    private static JoinFilter.Builder join() {
        return JoinFilter.builder(Allocator.heap());
    }

    private static TableSchema schemaOf(ColumnType type) {
        return TableSchema.builder().add("x", type).build();
    }
}

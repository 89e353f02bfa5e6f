package io.rowsieve.iceberg;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.orc.OrcPruner;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.MissingColumns;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowPredicate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Binder;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Iceberg's own evaluator, over the rows that its own readers return, is the judge. */
class IcebergPredicatesTest {
    private static final List<Operation> COMPARISONS =
            List.of(Operation.EQ, Operation.NOT_EQ, Operation.LT, Operation.LT_EQ, Operation.GT, Operation.GT_EQ);

    private final Random random = new Random(18);

    @Tag("newest-iceberg") // The oldest cannot evaluate timestamps in nanoseconds.
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noRowThatIcebergAcceptsIsLost(boolean orc, @TempDir Path folder) throws IOException {
        EvolvedTable table = new EvolvedTable(folder, orc);
        Schema schema = table.schema();
        List<Expression> filters = leaves(schema);
        int leafCount = filters.size();
        for (int i = 0; i < 1_000; i++) {
            Expression a = filters.get(random.nextInt(filters.size()));
            Expression b = filters.get(random.nextInt(leafCount));
            Expression both = random.nextBoolean() ? Expressions.and(a, b) : Expressions.or(a, b);
            filters.add(random.nextInt(3) == 0 ? Expressions.not(both) : both);
        }
        InternalRecordWrapper internal = new InternalRecordWrapper(schema.asStruct());
        int withoutMatch = 0;
        int skipped = 0;
        for (Path path : table.files) {
            List<Record> rows = table.read(path);
            Memory bytes = Memory.wrap(Files.readAllBytes(path));
            PrunableFile file = orc ? OrcPruner.wrap(bytes) : ParquetPruner.wrap(bytes);
            for (Expression filter : filters) {
                Evaluator iceberg = new Evaluator(schema.asStruct(), filter);
                boolean matches = rows.stream().anyMatch(row -> iceberg.eval(internal.wrap(row)));
                long kept = prune(file, schema, filter).rowsToRead();
                assertTrue(!matches || kept == rows.size(), () -> filter + " lost one of " + rows);
                withoutMatch += matches ? 0 : 1;
                skipped += kept == 0 ? 1 : 0;
            }
        }
        assertTrue(skipped > withoutMatch * 0.6, skipped + " of " + withoutMatch + " were skipped");
    }

    private static FileSelection prune(PrunableFile file, Schema schema, Expression residual) throws IOException {
        return file.missingColumns(MissingColumns.NULL).prune(IcebergPredicates.convert(schema, residual, true));
    }

    @Test
    void boundAndUnboundFiltersConvertAlike() {
        Schema schema = new Schema(
                Types.NestedField.optional(7, "id", Types.LongType.get()),
                Types.NestedField.optional(8, "name", Types.StringType.get()),
                MetadataColumns.ROW_ID);
        Expression filter =
                Expressions.and(Expressions.not(Expressions.equal("ID", 5)), Expressions.startsWith("name", "a"));
        RowPredicate expected = RowPredicate.parse("(#7 NOT IN (5) OR #7 IS NULL) AND #8 LIKE 'a%'");
        assertEquals(expected, IcebergPredicates.convert(schema, filter, false));
        assertEquals(expected, IcebergPredicates.convert(schema, Binder.bind(schema.asStruct(), filter, false), true));
        assertThrows(ValidationException.class, () -> IcebergPredicates.convert(schema, filter, true));
        assertEquals(RowPredicate.unknown(), IcebergPredicates.convert(schema, Expressions.equal("_row_id", 5), true));
    }

    @Test
    void aListIsUnknownOnlyIfNoPredicateTakesIt() {
        Schema schema = new Schema(Types.NestedField.required(7, "id", Types.LongType.get()));
        List<Long> tooMany =
                LongStream.rangeClosed(0, IcebergPredicates.MAX_LISTED).boxed().toList();
        List<Literal> literals = Collections.nCopies(tooMany.size(), Literal.of(0));
        assertThrows(IllegalArgumentException.class, () -> RowPredicate.field(7).in(literals));
        assertDoesNotThrow(() -> RowPredicate.field(7).in(literals.subList(1, literals.size())));
        assertEquals(RowPredicate.unknown(), IcebergPredicates.convert(schema, Expressions.in("id", tooMany), true));
    }

    /** Every kind of condition on every column with every value, and the negation of each. */
    private List<Expression> leaves(Schema schema) {
        List<Expression> leaves = new ArrayList<>(List.of(
                Expressions.alwaysTrue(),
                Expressions.equal(Expressions.bucket("a", 2), 1),
                Expressions.equal(Expressions.truncate("text", 1), "a")));
        for (String name : TypeUtil.indexByName(schema.asStruct()).keySet().stream()
                .sorted()
                .toList()) {
            Type type = schema.findType(name);
            leaves.add(Expressions.isNull(name));
            if (type.typeId() == Type.TypeID.FLOAT || type.typeId() == Type.TypeID.DOUBLE) {
                leaves.add(Expressions.isNaN(name));
            }
            // The highest rank is NaN, which Iceberg refuses as a literal.
            for (int rank = -EvolvedTable.RANKS; rank < EvolvedTable.RANKS && !type.isStructType(); rank++) {
                Object value = literal(type, rank);
                COMPARISONS.forEach(operation -> leaves.add(Expressions.predicate(operation, name, value)));
                leaves.add(Expressions.in(name, value, literal(type, random.nextInt(EvolvedTable.RANKS))));
                if (type.typeId() == Type.TypeID.STRING) {
                    leaves.add(Expressions.startsWith(name, (String) value));
                }
            }
        }
        List.copyOf(leaves).forEach(leaf -> leaves.add(Expressions.not(leaf)));
        return leaves;
    }

    /** A value as an expression takes it. A long would be read as microseconds, so nanoseconds go as text. */
    private static Object literal(Type type, int rank) {
        Object value = EvolvedTable.value(type, rank);
        if (type.typeId() == Type.TypeID.TIMESTAMP_NANO) {
            return value.toString();
        }
        Types.StructType struct = Types.StructType.of(Types.NestedField.optional(1, "v", type));
        return new InternalRecordWrapper(struct)
                .wrap(GenericRecord.create(struct).copy("v", value))
                .get(0, Object.class);
    }
}

package io.rowsieve.spark.invariants;

import io.rowsieve.spark.internal.release.Release;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.runtime.BoxedUnit;

/**
 * For {@code sparks-suites --reach}. Spark's tests join a few local rows, which no filter is for. This has a query with a
 * join read those from Parquet files, and makes the file of its first table large with a column that is never read.
 */
public final class OnDisk implements SparkSessionExtensionsProvider {
    private static final String PADDING = "transform(sequence(1, 20000), i -> xxhash64(i))";
    private static final Map<List<?>, String> FOLDERS = new HashMap<>();

    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        extensions.injectPreCBORule(session -> new Rule<>() {
            @Override
            public LogicalPlan apply(LogicalPlan plan) {
                boolean joins = plan.exists(
                        node -> node instanceof Join || node.subqueries().nonEmpty());
                return joins ? stored(plan, true, session) : plan;
            }
        });
        return BoxedUnit.UNIT;
    }

    @SuppressWarnings("ReferenceEquality") // The children can be equal.
    private static LogicalPlan stored(LogicalPlan node, boolean isFirst, SparkSession session) {
        if (!(node instanceof LocalRelation local && canBeStored(local))) {
            return node.mapChildren(
                    child -> stored(child, isFirst && child == node.children().head(), session));
        }
        List<Attribute> columns = Nodes.list(local.output());
        StructType schema = new StructType();
        for (Attribute column : columns) {
            schema = schema.add("c" + schema.size(), column.dataType());
        }
        LogicalPlan file = session.read()
                .schema(schema)
                .parquet(folderOf(local, schema, isFirst, session))
                .queryExecution()
                .analyzed();
        List<NamedExpression> renamed = new ArrayList<>();
        for (Attribute column : columns) {
            renamed.add(new Alias(
                    file.output().apply(renamed.size()),
                    column.name(),
                    column.exprId(),
                    column.qualifier().toList(),
                    Option.empty(),
                    Release.toScala(List.of())));
        }
        return new Project(Release.toScala(renamed), file);
    }

    private static boolean canBeStored(LocalRelation local) {
        return !local.isStreaming()
                && local.data().nonEmpty()
                && local.output().nonEmpty()
                && local.output()
                        .forall(column -> column.dataType()
                                .sql()
                                .matches("(ARRAY<)?(\\w*INT|FLOAT|DOUBLE|DECIMAL.*|STRING|BOOLEAN|DATE|TIMESTAMP)>?"));
    }

    private static synchronized String folderOf(
            LocalRelation local, StructType schema, boolean isLarge, SparkSession session) {
        return FOLDERS.computeIfAbsent(List.of(local.data(), schema, isLarge), absent -> {
            String folder = new File(
                            System.getProperty("java.io.tmpdir"),
                            UUID.randomUUID().toString())
                    .getPath();
            List<Row> rows = Nodes.list(local.data()).stream()
                    .map(row -> (Row) CatalystTypeConverters.convertToScala(row, schema))
                    .toList();
            session.createDataFrame(rows, schema)
                    .coalesce(1)
                    .selectExpr("*", (isLarge ? PADDING : "0") + " AS padding")
                    .write()
                    .parquet(folder);
            return folder;
        });
    }
}

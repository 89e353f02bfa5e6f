package io.rowsieve.spark.internal.catalyst;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Converts between a condition and the terms that it ANDs, from left to right. */
public final class Conjunction {
    private Conjunction() {}

    public static List<Expression> split(Expression condition) {
        if (!(condition instanceof And and)) {
            return new ArrayList<>(List.of(condition));
        }
        List<Expression> terms = split(and.left());
        terms.addAll(split(and.right()));
        return terms;
    }

    public static Expression join(List<Expression> terms) {
        return terms.stream().reduce(And::new).orElseThrow();
    }
}

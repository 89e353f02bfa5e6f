package io.rowsieve.spark.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Converts between a condition and the terms that it ANDs, from left to right. */
public final class Conjunction {
    private Conjunction() {}

    public static List<Expression> split(Expression condition) {
        List<Expression> terms = new ArrayList<>();
        Deque<Expression> pending = new ArrayDeque<>(List.of(condition));
        while (!pending.isEmpty()) {
            Expression next = pending.pop();
            if (next instanceof And and) {
                pending.push(and.right());
                pending.push(and.left());
            } else {
                terms.add(next);
            }
        }
        return terms;
    }

    static Expression join(List<Expression> terms) {
        return terms.stream().reduce(And::new).orElseThrow();
    }
}

package io.rowsieve.spark.internal.catalyst;

import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Product;

/** What Scala writes for a case class. Spark prints, searches and copies its trees through these methods. */
public interface CaseClass extends Product {
    /** The arguments of the public constructor, in order. Spark calls that to copy the node. */
    List<Object> arguments();

    @Override
    default int productArity() {
        return arguments().size();
    }

    @Override
    default Object productElement(int index) {
        return arguments().get(index);
    }

    @Override
    default boolean canEqual(@Nullable Object other) {
        return getClass().isInstance(other);
    }

    default boolean hasSameArguments(@Nullable Object other) {
        return other instanceof CaseClass that && canEqual(that) && arguments().equals(that.arguments());
    }
}

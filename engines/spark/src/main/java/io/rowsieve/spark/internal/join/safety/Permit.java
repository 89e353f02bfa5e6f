package io.rowsieve.spark.internal.join.safety;

import io.rowsieve.spark.internal.join.route.Route;
import java.util.List;
import java.util.stream.Stream;

/**
 * A filter that {@link Safety} allows.
 *
 * @param readers one list of routes for a scan of its own. Below a shared exchange there is a list for each copy of the
 *     scan, and every copy must get the union of one filter from each list, so that they stay alike
 * @param waitsOnly whether the scan may only wait for the source. That is a shuffle that gives no safe filter, but that
 *     Spark will broadcast if it turns out to be small
 */
public record Permit(List<List<Route>> readers, boolean waitsOnly) {
    static Permit of(Route route, boolean waitsOnly) {
        return new Permit(List.of(List.of(route)), waitsOnly);
    }

    public Stream<Route> routes() {
        return readers.stream().flatMap(List::stream);
    }
}

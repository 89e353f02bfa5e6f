package io.rowsieve.spark.join;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Property;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Hears the reasons that the extension logs for leaving a filter out. */
final class Refusals extends AbstractAppender {
    private final Set<String> reasons = ConcurrentHashMap.newKeySet();

    private Refusals() {
        super("refusals", null, null, false, Property.EMPTY_ARRAY);
    }

    /** Checks that a query, which {@code run} runs, got no filter, and that this was among the reasons. */
    static void assertRefused(String reason, Supplier<Dataset<Row>> run) {
        assertLogs(reason, () -> JoinSession.assertNoFilter(run.get()));
    }

    static void assertLogs(String reason, Runnable action) {
        Logger logger = (Logger) LogManager.getLogger("io.rowsieve.spark.internal.join.route.Route");
        Level before = logger.getLevel();
        Refusals heard = new Refusals();
        heard.start();
        logger.addAppender(heard);
        logger.setAdditive(false);
        logger.setLevel(Level.DEBUG);
        try {
            action.run();
        } finally {
            logger.setLevel(before);
            logger.removeAppender(heard);
        }
        assertTrue(heard.reasons.contains(reason), heard.reasons::toString);
    }

    @Override
    public void append(LogEvent event) {
        reasons.add(event.getMessage().getFormattedMessage().replaceFirst(".*: ", ""));
    }
}

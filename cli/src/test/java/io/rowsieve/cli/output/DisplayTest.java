package io.rowsieve.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class DisplayTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

    @Test
    void progressAppearsAfterASecondAndIsWiped() {
        AtomicLong clock = new AtomicLong();
        try (Progress progress = new Progress(new PrintStream(screen, true, UTF_8), "keys", 200, clock::get)) {
            clock.set(Duration.ofMillis(999).toNanos());
            progress.update(10, 1000);
            assertEquals(0, screen.size());
            clock.set(Duration.ofMillis(1001).toNanos());
            progress.update(50, 5000);
            progress.update(60, 6000);
        }
        assertEquals("\rkeys: 5,000 (25%)\r" + " ".repeat(17) + "\r", screen.toString(UTF_8));
    }

    @Test
    void columnsLineUpAroundWideAndEscapedText() {
        Output out = new Output(screen, false, () -> {});
        Tables.printSection(
                out,
                List.of(
                        new Row().text("name", "日本").text("unused", null).count("row_count", 1_234_567),
                        new Row()
                                .text("name", "a\tb\u202e")
                                .text("unused", null)
                                .count("row_count", 5)));
        out.flush();
        assertEquals(
                List.of("", "name        row count", "日本        1,234,567", "a\\tb\\u202e          5"),
                screen.toString(UTF_8).lines().toList());
    }

    @Test
    void percentagesKeepThreeDigits() {
        assertEquals(
                List.of("0%", "100%", "41.3%", "0.0123%", "1.5e-10%"),
                List.of(0.0, 1.0, 0.41251, 0.00012345, 1.5e-12).stream()
                        .map(Text::percent)
                        .toList());
    }
}

package io.rowsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rowsieve.cli.output.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** How one run of the command ended. */
public record Run(int status, String out, String err) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Runs in this JVM. See {@link #words} for the arguments. */
    public static Run of(String command, Object... values) {
        return piped(new byte[0], command, values);
    }

    static Run piped(String input, String command, Object... values) {
        return piped(input.getBytes(UTF_8), command, values);
    }

    static Run piped(byte[] input, String command, Object... values) {
        return run(false, input, command, values);
    }

    static Run onTerminal(String input, String command, Object... values) {
        return run(true, input.getBytes(UTF_8), command, values);
    }

    private static Run run(boolean outIsTerminal, byte[] input, String command, Object... values) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(new ByteArrayInputStream(input), out, err, outIsTerminal, false);
        int status = Main.run(console, words(command, values).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Closes a process's input and waits for its end. */
    public static Run of(Process process) throws Exception {
        try {
            process.getOutputStream().close();
            CompletableFuture<byte[]> out = readAll(process.getInputStream());
            CompletableFuture<byte[]> err = readAll(process.getErrorStream());
            assertTrue(process.waitFor(5, TimeUnit.MINUTES), "the process hangs");
            return new Run(process.exitValue(), new String(out.get(), UTF_8), new String(err.get(), UTF_8));
        } finally {
            process.destroyForcibly();
        }
    }

    private static CompletableFuture<byte[]> readAll(InputStream in) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return in.readAllBytes();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                task -> new Thread(task).start());
    }

    /** Splits a command at its spaces, then puts the next value in place of each {@code {}}. */
    static List<String> words(String command, Object... values) {
        Iterator<Object> next = Arrays.asList(values).iterator();
        return Arrays.stream(command.split(" "))
                .filter(word -> !word.isEmpty())
                .map(word -> word.equals("{}") ? next.next().toString() : word)
                .toList();
    }

    /** Asserts success with nothing on standard error, and returns the output. */
    String ok() {
        assertEquals("", err);
        assertEquals(0, status);
        return out;
    }

    /** Asserts success, with a warning for each of the parts, in order, and no other. */
    void warns(String... parts) {
        assertEquals(0, status, err);
        List<String> warnings = err.lines().toList();
        assertEquals(parts.length, warnings.size(), err);
        for (int at = 0; at < parts.length; at++) {
            assertTrue(warnings.get(at).startsWith("rowsieve: warning: "), err);
            assertTrue(warnings.get(at).contains(parts[at]), err);
        }
    }

    List<String> lines() {
        return ok().lines().toList();
    }

    List<JsonNode> jsonLines() throws IOException {
        List<JsonNode> objects = new ArrayList<>();
        for (String line : lines()) {
            objects.add(JSON.readTree(line));
        }
        return objects;
    }

    public JsonNode json() throws IOException {
        assertEquals(1, lines().size(), out);
        return jsonLines().get(0);
    }

    /** Asserts the status, and an error of one line that holds each of the parts. */
    void fails(int expectedStatus, String... parts) {
        assertEquals(expectedStatus, status, err);
        assertEquals(1, err.lines().count(), err);
        assertTrue(err.startsWith("rowsieve: "), err);
        assertFalse(err.contains("Exception"), err);
        for (String part : parts) {
            assertTrue(err.contains(part), () -> "no '" + part + "' in " + err);
        }
    }
}

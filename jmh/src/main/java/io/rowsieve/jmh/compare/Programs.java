package io.rowsieve.jmh.compare;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Runs the contenders that JMH cannot. */
final class Programs {
    private Programs() {}

    /** Returns what the program prints. If it fails, the exception has its messages too. */
    static String outputOf(List<String> command) throws IOException {
        Process program = new ProcessBuilder(command).redirectErrorStream(true).start();
        program.getOutputStream().close();
        String output = new String(program.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        try {
            if (program.waitFor() != 0) {
                throw new IllegalStateException(output + command.get(0) + " ended with status " + program.exitValue());
            }
        } catch (InterruptedException e) {
            throw new InterruptedIOException(command.get(0));
        }
        return output;
    }
}

package io.rowsieve.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The three standard streams of one run. */
public final class Console {
    private final InputStream in;
    private final Output out;
    private final PrintStream err;
    private final boolean errIsTerminal;
    private final boolean outIsTerminal;
    private @Nullable Progress progress;

    public Console(InputStream in, OutputStream out, OutputStream err, boolean outIsTerminal, boolean errIsTerminal) {
        this.in = in;
        this.out = new Output(out, outIsTerminal, this::makeWayForResults);
        this.err = new PrintStream(err, true, UTF_8);
        this.outIsTerminal = outIsTerminal;
        this.errIsTerminal = errIsTerminal;
    }

    /** Bypasses {@code System.out}, which hides write errors and follows the locale's encoding. */
    public static Console system() {
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(errorDescriptor()),
                isTerminal(1),
                isTerminal(2));
    }

    public InputStream in() {
        return in;
    }

    public Output out() {
        return out;
    }

    /** Prints one line on standard error. */
    public void say(String message) {
        if (progress != null) {
            progress.wipe();
        }
        err.print("rowsieve: " + Text.escape(message) + "\n");
    }

    public boolean outIsTerminal() {
        return outIsTerminal;
    }

    /** Starts a progress line, for {@code total} units of work or {@link Progress#UNKNOWN}. */
    public Progress progress(String activity, long total) {
        progress = new Progress(errIsTerminal ? err : null, activity, total, System::nanoTime);
        return progress;
    }

    /** Results that scroll by are progress enough, and a progress line would garble them. */
    private void makeWayForResults() {
        if (outIsTerminal && progress != null) {
            progress.close();
        }
    }

    /** The launcher filters descriptor 2, and hands the real standard error over under another number. */
    private static FileDescriptor errorDescriptor() {
        Integer number = Integer.getInteger("rowsieve.cli.stderr");
        if (number == null) {
            return FileDescriptor.err;
        }
        try {
            Constructor<FileDescriptor> byNumber = FileDescriptor.class.getDeclaredConstructor(int.class);
            return byNumber.trySetAccessible() ? byNumber.newInstance(number) : FileDescriptor.err;
        } catch (ReflectiveOperationException e) {
            return FileDescriptor.err;
        }
    }

    /** Java cannot ask this of a single stream, so the launcher tells us, or else Linux does. */
    private static boolean isTerminal(int descriptor) {
        String told = System.getProperty("rowsieve.cli.terminals");
        if (told != null) {
            return told.contains(Integer.toString(descriptor));
        }
        try {
            String device = Path.of("/proc/self/fd/" + descriptor).toRealPath().toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException e) {
            return false;
        }
    }
}

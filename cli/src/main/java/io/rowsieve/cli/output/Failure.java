package io.rowsieve.cli.output;

import io.rowsieve.MalformedDataException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Ends the command with one line on standard error and an exit status. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int BAD_DATA = 1;
    private static final int WRONG_USAGE = 2;

    private final int status;

    private Failure(int status, String message) {
        super(message);
        this.status = status;
    }

    public static Failure usage(String message) {
        return new Failure(WRONG_USAGE, message);
    }

    public static Failure data(String file, String cause) {
        return new Failure(BAD_DATA, file + ": " + cause);
    }

    public static Failure data(String file, Throwable cause) {
        return data(file, describe(cause));
    }

    /** The last resort, for what no command caught. */
    public static Failure of(Throwable thrown) {
        return thrown instanceof Failure failure ? failure : new Failure(BAD_DATA, describe(thrown));
    }

    public int status() {
        return status;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    static String describe(Throwable thrown) {
        if (thrown instanceof UncheckedIOException || thrown instanceof ExceptionInInitializerError) {
            Throwable cause = thrown.getCause();
            return cause == null ? thrown.toString() : describe(cause);
        } else if (thrown instanceof NoSuchFileException) {
            return "no such file or directory";
        } else if (thrown instanceof AccessDeniedException) {
            return "permission denied";
        } else if (thrown instanceof FileSystemException e && e.getReason() != null) {
            return e.getReason();
        } else if (thrown instanceof OutOfMemoryError) {
            return "out of memory (" + thrown.getMessage()
                    + "): give the JVM more with -Xmx, in ROWSIEVE_JAVA_OPTS for the launcher";
        } else if (thrown instanceof InternalError
                && String.valueOf(thrown.getMessage()).contains("unsafe memory")) {
            // How the JVM reports a fault on a mapped page.
            return "the file shrank or became unreadable while it was being read";
        }
        boolean speaksForItself = thrown instanceof IOException
                || thrown instanceof MalformedDataException
                || thrown instanceof IllegalArgumentException
                || thrown instanceof IllegalStateException
                || thrown instanceof UnsupportedOperationException;
        String message = thrown.getMessage();
        return speaksForItself && message != null ? message : "unexpected " + thrown;
    }
}

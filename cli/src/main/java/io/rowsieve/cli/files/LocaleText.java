package io.rowsieve.cli.files;

import io.rowsieve.cli.output.Failure;

/** Arguments and file names, which the JVM decodes by the locale and garbles without an error. */
public final class LocaleText {
    private LocaleText() {}

    public static boolean isGarbled(String text) {
        return text.indexOf('\uFFFD') >= 0;
    }

    public static void requireDecoded(String what, String text, String otherRemedy) {
        if (isGarbled(text)) {
            throw Failure.usage(what + " '" + text + "' is not valid in this locale's encoding ("
                    + System.getProperty("native.encoding") + "): use a UTF-8 locale such as LC_ALL=C.UTF-8, or "
                    + otherRemedy);
        }
    }
}

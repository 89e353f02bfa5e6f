package io.rowsieve.cli.keys;

import java.util.regex.Pattern;

/** Tells the name of a column from a number that is badly written. */
final class Heading {
    /** Letters come before any digit, and it is no number that is spelt in letters. */
    private static final Pattern NAME =
            Pattern.compile("(?i)(?!\\s*[+-]?(nan|inf|infinity)\\s*$)[^\\p{L}\\p{N}]*+\\p{L}");

    private static final Pattern BEYOND_HEX = Pattern.compile("[\\p{L}&&[^a-fA-F]]");

    private Heading() {}

    /** Good enough for advice. */
    static boolean isLikely(String text, KeyType type) {
        return NAME.matcher(text).lookingAt()
                && (type != KeyType.HEX || BEYOND_HEX.matcher(text).find());
    }

    /** Then no number is lost with it. */
    static boolean isOnlyWords(String text) {
        return NAME.matcher(text).lookingAt() && text.codePoints().noneMatch(Character::isDigit);
    }
}

package io.rowsieve.predicate.internal.trust;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A range of a writer's versions, both ends included. A version is up to three numbers, packed into a long.
 *
 * @param text the range in the manual's words
 */
public record Releases(long first, long last, String text) {
    /** Every version, and so also what a file without one may come from. */
    public static final Releases ALL = new Releases(-1, Long.MAX_VALUE, "all");

    private static final Pattern VERSION = Pattern.compile("v?(\\d{1,6})(?:\\.(\\d{1,6}))?(?:\\.(\\d{1,6}))?");
    private static final int PART_LIMIT = 1_000_000;

    /** Those that lack a fix. */
    public static Releases before(String fixed) {
        return new Releases(ALL.first, pack(fixed, 0) - 1, "before " + fixed);
    }

    /** A last version of {@code 10} takes in 10.0.1. */
    public static Releases between(String first, String last) {
        return new Releases(pack(first, 0), pack(last, PART_LIMIT - 1), first + " to " + last);
    }

    /** Those from the very first. A file that names no version may be of a later one. */
    public static Releases upTo(String last) {
        return new Releases(ALL.first, pack(last, PART_LIMIT - 1), "up to " + last);
    }

    public static Releases from(String first) {
        return new Releases(pack(first, 0), ALL.last, "from " + first);
    }

    /** One version, or with fewer than three numbers all that start so. */
    public static Releases only(String version) {
        return new Releases(pack(version, 0), pack(version, PART_LIMIT - 1), version);
    }

    /** Those that a file's version text may stand for. A snapshot may lack the fixes of the release that it names. */
    public static Releases named(String text) {
        if (!VERSION.matcher(text).lookingAt()) {
            return ALL;
        }
        long version = pack(text, 0);
        return new Releases(text.toLowerCase(Locale.ROOT).contains("snapshot") ? version - 1 : version, version, text);
    }

    private static long pack(String text, int missingPart) {
        Matcher parts = VERSION.matcher(text);
        if (!parts.lookingAt()) {
            throw new IllegalArgumentException(text + " is no version");
        }
        long packed = 0;
        for (int i = 1; i <= parts.groupCount(); i++) {
            packed = packed * PART_LIMIT + (parts.group(i) == null ? missingPart : Integer.parseInt(parts.group(i)));
        }
        return packed;
    }

    Releases andLater() {
        return new Releases(first, ALL.last, text);
    }

    boolean overlaps(Releases other) {
        return first <= other.last && other.first <= last;
    }

    boolean contains(Releases other) {
        return first <= other.first && other.last <= last;
    }
}

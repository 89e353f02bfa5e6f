package io.rowsieve.predicate.internal.trust;

import java.util.List;

/**
 * Some releases of some programs: those that a rule is about, or those that a name in a file may stand for.
 *
 * @param programs none stands for any
 */
public record Writers(List<String> programs, Releases releases) {
    /** Whoever wrote the file. */
    public static final Writers ANY = any();

    public static Writers some(String program, Releases releases) {
        return new Writers(List.of(program), releases);
    }

    public static Writers any(String... programs) {
        return new Writers(List.of(programs), Releases.ALL);
    }

    Writers andLater() {
        return new Writers(programs, releases.andLater());
    }

    /** Whether the other may be one of these. */
    public boolean mayInclude(Writers other) {
        return (programs.isEmpty() || other.programs.stream().anyMatch(programs::contains))
                && releases.overlaps(other.releases);
    }

    /** Whether the other is certainly one of these. */
    public boolean includes(Writers other) {
        return programs.containsAll(other.programs) && releases.contains(other.releases);
    }

    /** Returns the programs, in the manual's words. */
    public String names() {
        return programs.isEmpty() ? "any" : String.join(", ", programs);
    }
}

package io.rowsieve.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the extension's packages as their {@code package-info} files and the architecture page describe them. */
class PackagesTest {
    private static final String ROOT = "io.rowsieve.spark";
    private static final int MAX_FILES = 15;

    /** Each package, with what it may use. That must be listed after it, so no arrow can lead back. */
    private static final List<Map.Entry<String, String>> MAY_USE = List.of(
            entry("api", "join report scan probe filter catalyst release"),
            entry("report", "join.route probe filter catalyst release"),
            entry("join", "join.cost join.schedule join.safety join.route probe skip filter catalyst release"),
            entry("join.cost", "join.safety join.route scan.delta probe filter batch catalyst"),
            entry("join.schedule", "catalyst release"),
            entry("join.safety", "join.route catalyst release"),
            entry("join.route", "filter batch catalyst release"),
            entry("scan", "scan.delta scan.iceberg scan.orc scan.parquet probe skip batch catalyst release"),
            entry("scan.delta", "skip catalyst release"),
            entry("scan.iceberg", "skip catalyst release"),
            entry("scan.orc", "skip.split skip catalyst release"),
            entry("scan.parquet", "skip.split skip catalyst release"),
            entry("probe", "skip filter batch catalyst release"),
            entry("skip.split", "skip"),
            entry("skip", "filter batch catalyst release"),
            entry("filter", "batch catalyst release"),
            entry("batch", "catalyst release"),
            entry("catalyst", "release"),
            entry("release", ""));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importUrl(RowsieveExtensions.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation());

    private static final Map<String, List<JavaClass>> BY_PACKAGE = CLASSES.stream()
            .filter(type -> type.getName().startsWith(ROOT))
            .collect(groupingBy(PackagesTest::packageOf));

    @Test
    void eachPackageUsesOnlyWhatItMayOfThoseBelowIt() {
        List<String> downwards = MAY_USE.stream().map(Map.Entry::getKey).toList();
        assertEquals(Set.copyOf(downwards), BY_PACKAGE.keySet());
        for (Map.Entry<String, String> row : MAY_USE) {
            String user = row.getKey();
            List<String> allowed = List.of(row.getValue().split(" ", -1));
            List<String> forbidden = BY_PACKAGE.get(user).stream()
                    .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                    .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                    .filter(use -> {
                        String used = packageOf(use.getTargetClass());
                        boolean isBelow = downwards.indexOf(used) > downwards.indexOf(user);
                        return !used.equals(user) && !(isBelow && allowed.contains(used));
                    })
                    .map(Object::toString)
                    .toList();
            assertEquals(List.of(), forbidden);
        }
    }

    @Test
    void eachPackageIsSmallAndSaysWhatItDoes() {
        BY_PACKAGE.forEach((name, types) -> {
            Set<String> files = types.stream()
                    .filter(JavaClass::isTopLevelClass)
                    .map(JavaClass::getSimpleName)
                    .collect(Collectors.toSet());
            assertTrue(files.contains("package-info") && files.size() <= MAX_FILES, name + ": " + files);
        });
    }

    /** Delta and Iceberg are optional, and the core's internals are no engine's business. */
    @Test
    void onePlaceNamesEachTableFormatAndNoneTheCoresInternals() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.DeltaLake(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.delta..", "org.apache.spark.sql.delta..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideOutsideOfPackage("..scan.iceberg")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.iceberg..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage(ROOT + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.rowsieve.internal..")
                .check(CLASSES);
    }

    private static String packageOf(JavaClass type) {
        return type.getPackageName().equals(ROOT)
                ? "api"
                : type.getPackageName().replace(ROOT + ".internal.", "");
    }
}

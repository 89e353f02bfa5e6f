package io.rowsieve.predicate;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The packages keep to what their {@code package-info} says. */
class LayoutTest {
    private static final String PUBLIC = "io.rowsieve.predicate";
    private static final int MAX_FILES = 15;

    private static final JavaClasses MODULE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(PUBLIC);

    @Test
    void arrowsRunOneWay() {
        LayeredArchitecture layers = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("public")
                .definedBy(PUBLIC)
                .layer("table")
                .definedBy(PUBLIC + ".table");
        for (String name : List.of("sql", "index", "selection", "batch", "bind", "value", "trust", "io")) {
            layers = layers.layer(name).definedBy(PUBLIC + ".internal." + name);
        }
        layers.whereLayer("public")
                .mayOnlyAccessLayers("sql", "value")
                .whereLayer("sql")
                .mayOnlyAccessLayers("public", "value")
                .whereLayer("table")
                .mayOnlyAccessLayers("public", "index", "batch", "bind", "value")
                .whereLayer("index")
                .mayOnlyAccessLayers("public", "batch", "bind", "value")
                .whereLayer("selection")
                .mayOnlyAccessLayers("public", "bind")
                .whereLayer("batch")
                .mayOnlyAccessLayers("public", "bind", "value")
                .whereLayer("bind")
                .mayOnlyAccessLayers("public", "value")
                .whereLayer("value")
                .mayOnlyAccessLayers("public")
                .whereLayer("io")
                .mayOnlyAccessLayers("public")
                .whereLayer("trust")
                .mayNotAccessAnyLayer()
                .check(MODULE);
    }

    @Test
    void noPackageIsAHeap() {
        MODULE.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(groupingBy(JavaClass::getPackageName, counting()))
                .forEach((name, files) -> assertTrue(files <= MAX_FILES, name + " has " + files + " files"));
    }
}

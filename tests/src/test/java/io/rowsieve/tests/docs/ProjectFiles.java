package io.rowsieve.tests.docs;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Lists a project's own files, without what builds and tools leave in it. It needs no git. */
final class ProjectFiles {
    private static final Set<String> OWN_HIDDEN_FOLDERS = Set.of(".ci", ".github", ".mvn");

    private ProjectFiles() {}

    static List<Path> endingIn(Path root, String suffix) throws IOException {
        return all(root).stream()
                .filter(file -> file.toString().endsWith(suffix))
                .toList();
    }

    static List<Path> all(Path root) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                String name = root.relativize(folder).getFileName().toString();
                boolean ignored = name.equals("target") || (name.startsWith(".") && !OWN_HIDDEN_FOLDERS.contains(name));
                return ignored ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }
}

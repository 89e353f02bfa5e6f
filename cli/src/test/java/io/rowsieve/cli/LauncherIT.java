package io.rowsieve.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher, in a checkout of its own whose Maven only copies the jar that this build made. */
class LauncherIT {
    private Path root;
    private Path tools;

    @BeforeEach
    void makeCheckout(@TempDir Path folder) throws Exception {
        root = Files.createDirectories(folder.resolve("my checkout"));
        tools = Files.createDirectories(folder.resolve("tools"));
        Files.copy(Path.of("../rowsieve"), root.resolve("rowsieve"), COPY_ATTRIBUTES);
        Files.createDirectories(root.resolve("formats/orc/src/main"));
        Files.createSymbolicLink(tools.resolve("rowsieve"), root.resolve("rowsieve"));
        // A PATH of these tools alone, so that Maven can be missing from it.
        String wrapTools = "for tool in bash cp find grep head locale mkdir mv readlink rm sed touch; do"
                + " printf '#!/bin/sh\\nexec %s \"$@\"' \"$(command -v $tool)\" > $tool; chmod +x $tool; done";
        Run.of(new ProcessBuilder("bash", "-c", wrapTools)
                        .directory(tools.toFile())
                        .start())
                .ok();
    }

    private void installMaven(String script) throws IOException {
        Path mvn = Files.writeString(tools.resolve("mvn"), "#!/usr/bin/env bash\n" + script);
        assertTrue(mvn.toFile().setExecutable(true));
    }

    private void installWorkingMaven() throws IOException {
        installMaven("cp \"$BUILT_JAR\" cli/target/rowsieve.jar");
    }

    private Run launch(Map<String, String> environment, String... args) throws Exception {
        return launchRedirected("", environment, args);
    }

    private Run launchRedirected(String redirections, Map<String, String> environment, String... args)
            throws Exception {
        List<String> command = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" " + redirections, "sh"));
        command.add(tools.resolve("rowsieve").toString());
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command).directory(tools.toFile());
        builder.environment().clear();
        builder.environment().put("PATH", tools.toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment()
                .put(
                        "BUILT_JAR",
                        Path.of("target/rowsieve.jar").toAbsolutePath().toString());
        builder.environment().putAll(environment);
        return Run.of(builder.start());
    }

    @Test
    void buildsOnFirstUseAndWhenSourcesChange() throws Exception {
        installWorkingMaven();
        Run first = launch(Map.of(), "--version");
        assertTrue(first.err().matches("rowsieve: building .*\n"), first.err());
        assertTrue(first.out().matches("rowsieve \\d.*\n"), first.out());

        Run info = launch(Map.of("ROWSIEVE_JAVA_OPTS", "-Drowsieve.backend=vector -Xmx64m"), "info", "--json");
        assertEquals("vector", info.json().get("backend").asText());
        launch(Map.of(), "inspect", "no such é").fails(1, "no such é: no such file");
        launchRedirected("<&-", Map.of(), "prune", "-", "--where=id=1").fails(1, "standard input: is closed");
        assertTrue(launchRedirected("2>&-", Map.of(), "info", "--json").json().has("backend"));
        String[] toStandardError = "build --format orc --type int --keys - --items 1 -o /dev/stderr".split(" ");
        assertEquals(1, launchRedirected("2>&-", Map.of(), toStandardError).status());
        assertEquals(-1, Files.mismatch(Path.of("../rowsieve"), root.resolve("rowsieve")));

        Map<String, String> otherJava = Map.of("ROWSIEVE_JAVA", System.getProperty("maven.java.home") + "/bin/java");
        String version = launch(otherJava, "info", "--json").json().get("java").asText();
        assertTrue(version.startsWith(System.getProperty("maven.java.version")), version);
        launchRedirected("<&- >&-", otherJava, "info").fails(1, "standard output");

        Files.setLastModifiedTime(root.resolve("cli/target/rowsieve.jar"), FileTime.fromMillis(0));
        installMaven("echo '[ERROR] it does not compile'; : > cli/target/rowsieve.jar; exit 1");
        // The second time, the broken jar is newer than the sources.
        for (int attempt = 0; attempt < 2; attempt++) {
            Run failed = launch(Map.of(), "info");
            assertEquals(1, failed.status());
            assertTrue(failed.err().contains("it does not compile"), failed.err());
        }
    }

    @Test
    void saysWhatToInstall() throws Exception {
        launch(Map.of(), "info").fails(1, "needs Maven");
        launch(Map.of("ROWSIEVE_JAVA", "/no/java"), "info").fails(1, "ROWSIEVE_JAVA", "/no/java");

        // The JDKs of this machine cannot be hidden, so ask for one that it cannot have.
        Path launcher = root.resolve("rowsieve");
        Files.writeString(launcher, Files.readString(launcher).replace("BUILD_JDK=25", "BUILD_JDK=999"));
        installWorkingMaven();
        launch(Map.of(), "info").fails(1, "needs JDK 999", "Temurin");
        assertFalse(Files.exists(root.resolve("cli/target/rowsieve.jar")));
    }

    @Test
    void bashCompletesCommandsAndValues() throws Exception {
        Files.writeString(root.resolve("completion"), Run.of("completion").ok());
        String script =
                "compopt() { :; }; source completion; complete_line() { COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1));"
                        + " COMP_LINE=\"$*\"; _complete_rowsieve; echo \"${COMPREPLY[*]}\"; };"
                        + " complete_line rowsieve ins; complete_line rowsieve build --format spark";
        Run run = Run.of(new ProcessBuilder("bash", "-c", script)
                .directory(root.toFile())
                .start());
        assertEquals(List.of("inspect", "spark-v1 spark-v2"), run.lines());
    }
}

package io.rowsieve.tests.fuzz;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** One of this package's Jazzer targets, named without its "Fuzzer". */
record FuzzTarget(String name) {
    /** Returns every class here whose name ends in "Fuzzer". */
    static List<FuzzTarget> all() throws IOException, URISyntaxException {
        Path classes = Path.of(FuzzTarget.class.getResource("FuzzTarget.class").toURI())
                .getParent();
        try (Stream<Path> files = Files.list(classes)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(file -> file.endsWith("Fuzzer.class"))
                    .sorted()
                    .map(file -> new FuzzTarget(file.replace("Fuzzer.class", "")))
                    .toList();
        }
    }

    /** Takes a target's name and a folder, and writes the target's seeds there for {@code tests/fuzz}. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Path folder = Files.createDirectories(Path.of(arguments[1]));
        List<byte[]> seeds = new FuzzTarget(arguments[0]).seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(folder.resolve("seed-" + i), seeds.get(i));
        }
    }

    List<byte[]> seeds() throws ReflectiveOperationException {
        List<?> seeds = (List<?>) type().getMethod("seeds").invoke(null);
        return seeds.stream().map(byte[].class::cast).toList();
    }

    /** Returns the inputs that are kept for good: hostile ones made by hand, and any that Jazzer saved beside them. */
    List<Path> savedInputs() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/fuzz", name))) {
            return files.sorted().toList();
        }
    }

    /** Fails if the target lets anything out. */
    void run(byte[] input) throws ReflectiveOperationException {
        try {
            type().getMethod("fuzzerTestOneInput", byte[].class).invoke(null, (Object) input.clone());
        } catch (InvocationTargetException e) {
            String start = HexFormat.of().formatHex(input, 0, Math.min(input.length, 200));
            throw new AssertionError(name + " failed on " + input.length + " bytes: " + start, e.getCause());
        }
    }

    private Class<?> type() throws ClassNotFoundException {
        return Class.forName(FuzzTarget.class.getPackageName() + "." + name + "Fuzzer");
    }
}

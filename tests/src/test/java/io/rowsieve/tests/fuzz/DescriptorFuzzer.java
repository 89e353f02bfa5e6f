package io.rowsieve.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.deletes.DeltaDescriptor;
import io.rowsieve.deletes.StoredVector;
import io.rowsieve.tests.support.Builders;
import io.rowsieve.tests.support.Vectors;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Delta Lake's descriptors: their JSON, their paths and their Z85. */
public final class DescriptorFuzzer {
    /** The vector {3} at offset 1. */
    private static final byte[] FILE = Vectors.hex(
            "01 00000022 d1d33964 0100000000000000 00000000 3a300000 01000000 0000 0000 10000000 0300 dc8be776");

    private DescriptorFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        DeltaDescriptor descriptor;
        try {
            descriptor = DeltaDescriptor.parse(new String(data, UTF_8));
            if (descriptor.needsFile()) {
                descriptor.location(URI.create("s3://bucket/table"));
            }
        } catch (MalformedDataException refused) {
            return;
        }
        if (!descriptor.equals(DeltaDescriptor.parse(descriptor.toJson()))) {
            throw new AssertionError("changed by writing it: " + descriptor);
        }
        VectorWalks.check(() -> descriptor.open(Memory.wrap(FILE)));
    }

    public static List<byte[]> seeds() {
        StoredVector stored = new StoredVector(1, 34, 1);
        return Stream.of(
                        DeltaDescriptor.inline(Builders.builderOf(3, 70_000).addRange(10, 90))
                                .toJson(),
                        DeltaDescriptor.inline(Builders.builderOf(3)).toJson().replace("0@@r3", "##093"),
                        DeltaDescriptor.inTable("ab", new UUID(1, -2), stored).toJson(),
                        DeltaDescriptor.absolute(URI.create("s3://bucket/a%25b.bin"), stored)
                                .toJson())
                .map(json -> json.getBytes(UTF_8))
                .toList();
    }
}

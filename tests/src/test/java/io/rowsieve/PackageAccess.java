package io.rowsieve;

/** Lets tests call what the API does not offer. */
public final class PackageAccess {
    private PackageAccess() {}

    public static int crc32(Memory memory) {
        return memory.crc32();
    }
}

package io.rowsieve.tests.support;

import java.lang.management.ManagementFactory;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/** Native memory as the JVM's own tracking counts it. That needs {@code -XX:NativeMemoryTracking=summary}. */
public final class NativeMemory {
    private NativeMemory() {}

    /** Segments and direct buffers, which are counted under "Other". */
    public static long trackedBytes() {
        try {
            String summary = (String) ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "vmNativeMemory",
                            new Object[] {new String[] {"summary", "scale=b"}},
                            new String[] {String[].class.getName()});
            Matcher other = Pattern.compile("Other \\(reserved=(\\d+)").matcher(summary);
            return other.find() ? Long.parseLong(other.group(1)) : 0;
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }
}

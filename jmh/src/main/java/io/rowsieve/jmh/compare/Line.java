package io.rowsieve.jmh.compare;

import static java.lang.Double.parseDouble;

import java.util.Locale;

/**
 * The result of one case at one combination of parameters.
 *
 * @param cNanos the time of the same job in C, or NaN
 */
record Line(String caseName, String params, Timing ours, Timing peer, double cNanos) {
    static final String HEADER = "case\tparams\tours_ns\tpeer_ns\tratio";
    static final String DETAILED_HEADER = HEADER
            + "\tours_error_ns\tpeer_error_ns\tours_bytes_per_batch\tpeer_bytes_per_batch\tnote\ttarget\tjvms\tc_ns";

    /** Reads a row of the detailed file. */
    static Line parse(String row) {
        String[] cells = row.split("\t", -1);
        if (cells.length != DETAILED_HEADER.split("\t", -1).length) {
            throw new IllegalArgumentException("not a result line: " + row);
        }
        int jvms = Integer.parseInt(cells[11]);
        return new Line(
                cells[0],
                cells[1],
                new Timing(parseDouble(cells[2]), parseDouble(cells[5]), jvms, parseDouble(cells[7]), cells[9]),
                new Timing(parseDouble(cells[3]), parseDouble(cells[6]), jvms, parseDouble(cells[8]), ""),
                parseDouble(cells[12]));
    }

    double ratio() {
        return peer.nanos() / ours.nanos();
    }

    String row() {
        return String.format(
                Locale.ROOT, "%s\t%s\t%.4f\t%.4f\t%.3f", caseName, params, ours.nanos(), peer.nanos(), ratio());
    }

    String detailedRow(double target) {
        return String.format(
                Locale.ROOT,
                "%s\t%.4f\t%.4f\t%.1f\t%.1f\t%s\t%s\t%d\t%.2f",
                row(),
                ours.error(),
                peer.error(),
                ours.bytesPerBatch(),
                peer.bytesPerBatch(),
                ours.note(),
                target > 0 ? target : "",
                ours.jvms(),
                cNanos);
    }
}

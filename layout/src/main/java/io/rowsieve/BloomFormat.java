package io.rowsieve;

/**
 * Whose hashes, bit positions and bytes a Bloom filter has. Later versions may add formats. Immutable.
 *
 * <table>
 * <caption>What each format hashes</caption>
 * <tr><th>Key<th>Spark<th>ORC<th>Parquet
 * <tr><td>int or boolean<td>the equal long<td>the equal long<td>4 bytes
 * <tr><td>long<td>8 bytes<td>8 bytes<td>8 bytes
 * <tr><td>float<td>refused<td>the equal double<td>4 raw bytes
 * <tr><td>double<td>refused<td>its bits, with one NaN<td>8 raw bytes
 * <tr><td>string or UUID<td>its bytes<td>its bytes<td>its bytes
 * <tr><td>decimal<td>refused<td>refused, since ORC hashes its text<td>the form in which its column stores it
 * </table>
 */
public enum BloomFormat {
    /** Spark's first version, which every Spark reads. It uses only the first 2^31 bits of a larger filter. */
    SPARK_V1,

    /** Spark's second version, the default from Spark 4.1. It is the only format for filters over 2 GiB. */
    SPARK_V2,

    /** ORC's filter, serialized as one protobuf {@code BloomFilter} message. */
    ORC,

    /** Parquet's split-block filter, serialized with its Thrift header. The fastest: take it if you are free to. */
    PARQUET
}

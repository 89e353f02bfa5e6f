package io.rowsieve.internal.join;

import io.rowsieve.internal.memory.Bytes;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * Puts a header and summaries around the words that a form writes, in new memory.
 *
 * @param summaries one for each column if the form will not hold the keys themselves, and else none
 * @param allocator is called once
 */
public record ImageWriter(JoinShape shape, List<ColumnSummary> summaries, LongFunction<Bytes> allocator) {
    JoinImage write(int form, long[] words) {
        return write(form, words.length, target -> target.setLongs(0, words, 0, words.length));
    }

    /** {@code fill} sets every byte of the words. */
    JoinImage write(int form, long wordCount, Consumer<Bytes> fill) {
        long summaryWords = 0;
        for (ColumnSummary summary : summaries) {
            summaryWords += summary.wordCount();
        }
        JoinHeader header = new JoinHeader(JoinHeader.VERSION, form, shape, wordCount, summaryWords);
        Bytes all = allocator.apply(header.end());
        fill.accept(all.slice(header.wordsStart(), wordCount * Long.BYTES));
        long at = header.summariesStart();
        for (ColumnSummary summary : summaries) {
            at = summary.writeTo(all, at);
        }
        header.writeTo(all);
        return new JoinImage(header, all);
    }
}

package io.rowsieve.internal.join;

import io.rowsieve.internal.memory.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * A join filter or a builder as bytes, which docs/join-format.md specifies. A filter lives in this form, so it is sent
 * and probed as it lies.
 */
public final class JoinImage {
    private final JoinHeader header;
    private final Bytes all;
    private final JoinForm form;

    /** One for each column, unless the words hold the keys. */
    private final List<ColumnSummary> summaries;

    JoinImage(JoinHeader header, Bytes bytes) {
        this.header = header;
        this.all = bytes.asReadOnly();
        ImageReader words = new ImageReader(all, header.wordsStart(), header.summariesStart());
        this.form = switch (header.form()) {
            case EmptyForm.CODE -> new EmptyForm(words);
            case BitmapForm.CODE -> new BitmapForm(shape(), words);
            case BloomForm.CODE -> new BloomForm(shape(), words);
            case ListForm.CODE -> new ListForm(shape(), words, header.version() == 1);
            default -> new SetForm(shape(), words);
        };
        this.summaries = readSummaries();
    }

    /** Checks every byte, and views them in place. */
    public static JoinImage read(Bytes all) {
        JoinImage image = new JoinImage(JoinHeader.read(all), all);
        image.form.check();
        return image;
    }

    public JoinShape shape() {
        return header.shape();
    }

    public JoinForm form() {
        return form;
    }

    /** The header, the words and the summaries. */
    public Bytes all() {
        return all;
    }

    public long wordCount() {
        return header.wordCount();
    }

    /** It is stored, or else worked out from the keys. A builder's list of keys has none. */
    public ColumnSummary summary(int column) {
        if (!(form instanceof ExactForm exact)) {
            return summaries.get(column).copy();
        }
        Summarizer summary = Summarizer.of(shape().columns().get(column));
        exact.forEachBatch(batch -> summary.addAll(batch.columns().get(column), batch.count()));
        return summary.finish();
    }

    private List<ColumnSummary> readSummaries() {
        ImageReader in = new ImageReader(all, header.summariesStart(), header.end());
        boolean holdsKeys = form instanceof ExactForm || (form instanceof ListForm && shape().codesAreKeys());
        List<ColumnSummary> found = new ArrayList<>();
        for (int column = 0; !holdsKeys && column < shape().columns().size(); column++) {
            found.add(
                    header.version() == 1
                            ? ColumnSummary.ofHeader(shape(), column)
                            : ColumnSummary.read(in, shape(), column));
        }
        in.require(in.left() == 0, "words follow the summaries");
        return List.copyOf(found);
    }
}

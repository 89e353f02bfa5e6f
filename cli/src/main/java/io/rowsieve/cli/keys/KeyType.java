package io.rowsieve.cli.keys;

import io.rowsieve.cli.output.Choices;
import java.util.List;

/** How the text of a key is read. */
enum KeyType {
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    STRING,
    HEX;

    static final class Names extends Choices<KeyType> {
        Names() {
            super(List.of(values()));
        }
    }

    KeyColumn newColumn(int capacity) {
        return switch (this) {
            case INT -> new KeyColumn.Ints(capacity);
            case LONG -> new KeyColumn.Longs(capacity);
            case FLOAT -> new KeyColumn.Floats(capacity);
            case DOUBLE -> new KeyColumn.Doubles(capacity);
            case STRING -> new KeyColumn.Strings();
            case HEX -> new KeyColumn.Hex();
        };
    }
}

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

    boolean isNumber() {
        return this != STRING && this != HEX;
    }

    KeyColumn newColumn(int capacity, Numbers numbers) {
        return switch (this) {
            case INT -> new KeyColumn.Ints(capacity, numbers);
            case LONG -> new KeyColumn.Longs(capacity, numbers);
            case FLOAT -> new KeyColumn.Floats(capacity, numbers);
            case DOUBLE -> new KeyColumn.Doubles(capacity, numbers);
            case STRING -> new KeyColumn.Strings();
            case HEX -> new KeyColumn.Hex();
        };
    }
}

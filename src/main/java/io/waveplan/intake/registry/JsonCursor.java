package io.waveplan.intake.registry;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/** Walks JSON tokens, and words what is wrong with them. A null counts as an absent value. */
final class JsonCursor {
    private final JsonParser parser;
    private final String file;
    private final long linesBefore;

    JsonCursor(JsonParser parser, String file, long linesBefore) {
        this.parser = parser;
        this.file = file;
        this.linesBefore = linesBefore;
    }

    /** Whether the current value is an object, whose fields {@link #nextField} then gives. */
    boolean isObject() {
        return is(JsonToken.START_OBJECT, "an object");
    }

    /** Whether the current value is an array, whose elements {@link #nextElement} then gives. */
    boolean isArray() {
        return is(JsonToken.START_ARRAY, "an array");
    }

    /** Moves to the value of the next field and returns its name; null at the end of the object. */
    @Nullable
    String nextField() {
        String field = parser.nextName();
        if (field != null) {
            parser.nextToken();
        }
        return field;
    }

    boolean nextElement() {
        return parser.nextToken() != JsonToken.END_ARRAY;
    }

    /** Runs the action on the value of one field of the current object, and passes over the others. */
    void inField(String wanted, Runnable action) {
        if (isObject()) {
            for (String field = nextField(); field != null; field = nextField()) {
                if (field.equals(wanted)) {
                    action.run();
                } else {
                    skip();
                }
            }
        }
    }

    void forEachElement(Runnable action) {
        if (isArray()) {
            while (nextElement()) {
                action.run();
            }
        }
    }

    ObjectNode tree(ObjectReader reader) {
        return reader.readValue(parser);
    }

    void skip() {
        parser.skipChildren();
    }

    /** The current string, or the digits of a whole number; empty for null. */
    String text() {
        boolean present = parser.hasToken(JsonToken.VALUE_NUMBER_INT) || is(JsonToken.VALUE_STRING, "a string");
        return present ? requireWhole(parser.getString()) : "";
    }

    boolean bool(boolean absent) {
        return !parser.hasToken(JsonToken.VALUE_FALSE) && (is(JsonToken.VALUE_TRUE, "true or false") || absent);
    }

    double number(double absent) {
        boolean present = parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT) || is(JsonToken.VALUE_NUMBER_INT, "a number");
        return present ? parser.getDoubleValue() : absent;
    }

    InvalidInputException problem(InputFault code, String message) {
        long line = linesBefore + Math.max(1, parser.currentLocation().getLineNr());
        return InvalidInputException.atLine(code, file, line, message);
    }

    /** An escape can write half of a surrogate pair, and a plan that held one could not be read back. */
    private String requireWhole(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSurrogate(text.charAt(at))) {
                if (!Character.isSupplementaryCodePoint(text.codePointAt(at++))) {
                    throw problem(
                            InputFault.MALFORMED_FILE,
                            "a string holds half of a character (a lone surrogate). Correct the entry, or export the registry again.");
                }
            }
        }
        return text;
    }

    private boolean is(JsonToken token, String expected) {
        if (parser.hasToken(token)) {
            return true;
        }
        if (parser.hasToken(JsonToken.VALUE_NULL)) {
            return false;
        }
        String path = parser.streamReadContext().pathAsPointer().toString();
        throw problem(
                InputFault.MALFORMED_FILE,
                "%s must be %s, but is %s. Correct the entry, or export the registry again."
                        .formatted(path.isEmpty() ? "an entry" : path, expected, describeValue()));
    }

    private String describeValue() {
        if (parser.currentToken().isStructStart()) {
            return parser.hasToken(JsonToken.START_ARRAY) ? "an array" : "an object";
        }
        String value = StringUtils.abbreviate(parser.getString(), 60);
        return parser.hasToken(JsonToken.VALUE_STRING) ? "the text \"" + value + "\"" : value;
    }
}

package io.waveplan.intake.registry;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.registry.EntryParser.RegistryEntry;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.io.input.ProxyInputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/** Reads the entries of a JSON text: one object, an array of them, or any number of either in a row. Thread-safe. */
final class EntryFileParser<T> {
    private final InputLimits.EntryLimits limits;
    private final JsonFactory parsers;
    private final BiFunction<JsonCursor, String, T> reader;

    /** Takes what reads the entry at a cursor, given the name of its file. */
    EntryFileParser(InputLimits.EntryLimits limits, BiFunction<JsonCursor, String, T> reader) {
        this.reader = reader;
        this.limits = limits;
        this.parsers =
                JsonFactory.builder().streamReadConstraints(limits.forJson()).build();
    }

    /** Reads of each entry what a plan needs. */
    static EntryFileParser<RegistryEntry> forPlanning(InputLimits.EntryLimits limits) {
        ConcurrentMap<String, String> sharedStrings = new ConcurrentHashMap<>();
        UnaryOperator<String> share = text -> {
            String known = sharedStrings.get(text);
            return known != null ? known : sharedStrings.computeIfAbsent(text, Function.identity());
        };
        return new EntryFileParser<>(limits, (json, file) -> EntryParser.parse(json, share, file));
    }

    void parse(byte[] content, String file, long linesBefore, Consumer<T> entries) throws IOException {
        parse(() -> parsers.createParser(ObjectReadContext.empty(), content), file, linesBefore, entries);
    }

    void parse(InputStream content, String file, long linesBefore, Consumer<T> entries) throws IOException {
        AtomicLong sinceEntry = new AtomicLong();
        InputStream bounded = new ProxyInputStream(content) {
            @Override
            protected void afterRead(int count) {
                if (sinceEntry.addAndGet(count) > limits.bytes()) {
                    throw limits.tooLarge(file, "an entry");
                }
            }
        };
        parse(
                () -> parsers.createParser(ObjectReadContext.empty(), bounded),
                file,
                linesBefore,
                entries.andThen(entry -> sinceEntry.set(0)));
    }

    private void parse(Supplier<JsonParser> opener, String file, long linesBefore, Consumer<T> entries)
            throws IOException {
        try (JsonParser parser = opener.get()) {
            JsonCursor json = new JsonCursor(parser, file, linesBefore);
            if (parser.nextToken() == null) {
                throw InvalidInputException.inFile(
                        InputFault.MALFORMED_FILE,
                        file,
                        "the file is empty. Restore it, or export the registry again.");
            }
            do {
                if (parser.hasToken(JsonToken.START_ARRAY)) {
                    json.forEachElement(() -> entries.accept(reader.apply(json, file)));
                } else {
                    entries.accept(reader.apply(json, file));
                }
            } while (parser.nextToken() != null);
        } catch (StreamConstraintsException e) {
            throw limits.refusedByParser(file, e.getOriginalMessage());
        } catch (JacksonException e) {
            if (e instanceof JacksonIOException failure && !(failure.getCause() instanceof CharConversionException)) {
                throw failure.getCause();
            }
            throw notJson(e, file, linesBefore);
        }
    }

    private static InvalidInputException notJson(JacksonException e, String file, long linesBefore) {
        boolean cutOff = e instanceof UnexpectedEndOfInputException
                || e.getOriginalMessage().startsWith("Unexpected end-of-input");
        String cause = cutOff ? "it ends in the middle of an entry" : e.getOriginalMessage();
        String message =
                "this is not valid JSON (%s). Correct the file, or export the registry again.".formatted(cause);
        return e.getLocation() == null || e.getLocation().getLineNr() < 1
                ? InvalidInputException.inFile(InputFault.MALFORMED_FILE, file, message)
                : InvalidInputException.atLine(
                        InputFault.MALFORMED_FILE,
                        file,
                        linesBefore + e.getLocation().getLineNr(),
                        message);
    }
}

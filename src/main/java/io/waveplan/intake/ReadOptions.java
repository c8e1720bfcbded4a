package io.waveplan.intake;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputEncoding;
import java.nio.charset.Charset;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a user states of an input's files. Null leaves it to be recognised.
 *
 * @param encoding that of the files that are no Unicode
 */
public record ReadOptions(
        @Nullable DatabaseType dialect, @Nullable Charset encoding) {
    public static final ReadOptions NONE = new ReadOptions(null, null);

    private static final int QUOTED_CHARS = 60;

    /**
     * Reads the two options. {@code auto} is as good as none, and so lifts one of an earlier plan.
     *
     * @throws InvalidOptionException if one is unknown
     */
    public static ReadOptions parse(@Nullable String dialect, @Nullable String encoding) {
        return new ReadOptions(
                dialect == null || isAutomatic(dialect) ? null : dialectNamed(dialect),
                encoding == null || isAutomatic(encoding) ? null : encodingNamed(encoding));
    }

    /** The input in this encoding, for a reader other than {@link EstateReader}. */
    public Input decoding(Input input) {
        return new InputEncoding(encoding).applyTo(input);
    }

    public @Nullable String dialectName() {
        return dialect == null ? null : dialect.id();
    }

    public @Nullable String encodingName() {
        return encoding == null ? null : encoding.name();
    }

    private static boolean isAutomatic(String word) {
        return word.isBlank() || word.strip().equalsIgnoreCase("auto");
    }

    private static DatabaseType dialectNamed(String word) {
        return DatabaseTypes.named(word)
                .orElseThrow(() -> new InvalidOptionException(
                        "dialect",
                        OptionFault.NOT_ONE_OF,
                        "'" + StringUtils.abbreviate(word, QUOTED_CHARS) + "'",
                        DatabaseTypes.all().stream().map(DatabaseType::id).collect(Collectors.joining(", "))));
    }

    /** Windows calls a code page by its number. */
    private static Charset encodingNamed(String word) {
        String name = word.strip();
        try {
            return Charset.forName(StringUtils.isNumeric(name) ? "windows-" + name : name);
        } catch (IllegalArgumentException e) {
            throw new InvalidOptionException(
                    "encoding", OptionFault.UNKNOWN_ENCODING, StringUtils.abbreviate(word, QUOTED_CHARS));
        }
    }
}

package io.waveplan.projects;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import io.waveplan.platform.http.ApiException;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads the plain fields of requests. A blank one counts as absent, as that is how a form sends it. */
final class RequestFields {
    static final int MAX_NAME_LENGTH = 200;
    static final int MAX_TEXT_LENGTH = 4000;

    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d{2}-\\d{2}");

    private RequestFields() {}

    static @Nullable String text(String field, @Nullable String value, int longest) {
        String text = StringUtils.stripToNull(value);
        if (text != null && text.length() > longest) {
            throw new InvalidOptionException(field, OptionFault.TEXT_TOO_LONG, text.length(), longest);
        }
        return text;
    }

    static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw ApiException.invalidOption(field, field + " is missing. Give it.");
        }
        return value;
    }

    static @Nullable LocalDate date(String field, @Nullable String value) {
        String text = text(field, value, MAX_NAME_LENGTH);
        try {
            // The parser would also take a signed year of nine digits.
            return text == null ? null : LocalDate.parse(DATE.matcher(text).matches() ? text : "");
        } catch (DateTimeParseException e) {
            throw new InvalidOptionException(field, OptionFault.NOT_A_DATE, String.valueOf(text));
        }
    }

    static List<String> ids(String field, List<String> ids) {
        if (ids.stream().anyMatch(Objects::isNull)) {
            throw ApiException.invalidOption(field, field + " holds a null. Give ids from the project's objects.");
        }
        return ids;
    }

    static List<String> requiredIds(String field, @Nullable List<String> ids) {
        if (ids == null || ids.isEmpty()) {
            throw new InvalidOptionException(field, OptionFault.NO_IDS);
        }
        return ids(field, ids);
    }
}

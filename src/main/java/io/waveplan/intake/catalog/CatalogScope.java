package io.waveplan.intake.catalog;

import com.fasterxml.jackson.annotation.JsonCreator;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import io.waveplan.intake.format.ShortList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The part of a server to take in. Its names are sorted and distinct, so equal scopes are equal records. */
@Schema(name = "Scope", description = "The databases and schemas to take in.")
public record CatalogScope(
        @Schema(description = "By default, the database that the connection opens.", example = "[]")
        List<String> databases,

        @Schema(description = "By default, all but the system's own.", example = "[\"sales\"]")
        List<String> schemas) {
    public static final CatalogScope DEFAULT = new CatalogScope(List.of(), List.of());

    private static final String FIELD = "scope";
    private static final int MAX_NAMES = 10_000;
    private static final int MAX_NAME_LENGTH = 256;

    public CatalogScope {
        databases = databases.stream().distinct().sorted().toList();
        schemas = schemas.stream().distinct().sorted().toList();
    }

    /** Either list may be left out of a request. A null in a list is kept as a blank, for {@link #check}. */
    @JsonCreator
    static CatalogScope fromJson(@Nullable List<String> databases, @Nullable List<String> schemas) {
        return new CatalogScope(given(databases), given(schemas));
    }

    /** Reads what {@link #toJson} wrote. */
    public static CatalogScope parse(String json) {
        return JsonMapper.shared().readValue(json, CatalogScope.class);
    }

    public String toJson() {
        return JsonMapper.shared().writeValueAsString(this);
    }

    /** Throws {@link InvalidOptionException} for what can be the name of nothing. */
    public void check() {
        List<String> names = names();
        if (names.size() > MAX_NAMES) {
            throw new InvalidOptionException(FIELD, OptionFault.TOO_MANY_NAMES, names.size(), MAX_NAMES);
        }
        for (String name : names) {
            if (name.isBlank()
                    || name.length() > MAX_NAME_LENGTH
                    || name.chars().anyMatch(Character::isISOControl)) {
                throw new InvalidOptionException(
                        FIELD, OptionFault.INVALID_NAME, StringUtils.abbreviate(name, 80), MAX_NAME_LENGTH);
            }
        }
    }

    /** For people: {@code warehouse (hr, sales)}. */
    public String describe(String connection) {
        return names().isEmpty() ? connection : "%s (%s)".formatted(connection, ShortList.of(names(), 5));
    }

    List<String> names() {
        return Stream.concat(databases.stream(), schemas.stream()).toList();
    }

    private static List<String> given(@Nullable List<String> names) {
        return names == null
                ? List.of()
                : names.stream().map(name -> Objects.toString(name, "")).toList();
    }
}

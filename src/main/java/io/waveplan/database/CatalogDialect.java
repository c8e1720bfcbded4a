package io.waveplan.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * How to read one vendor's catalog.
 *
 * @param vendor the class beside which the queries lie, in the resource {@code catalog.sql}
 * @param plainName matches the stored names that mean the same without quotes, keywords aside
 * @param requiredPrivileges what a login needs, for people
 * @param schemasPerStatement each is a parameter, wherever the list stands in the statement
 */
public record CatalogDialect(
        Class<? extends DatabaseType> vendor, Pattern plainName, String requiredPrivileges, int schemasPerStatement) {
    /** The schema in front of a parameter's type, in the signature that a catalog gives for a routine. */
    public static final Pattern TYPE_QUALIFIER = Pattern.compile("(?:\"[^\"]*+\"|[^\\s,.\"])++\\.");

    private static final Pattern HEADING = Pattern.compile("-- \\[(\\w+)]");

    /** Reads the statements of each section from the resource. */
    public Map<CatalogQuery, List<String>> loadQueries() {
        String text = Uncheck.get(() -> IOUtils.toString(vendor.getResource("catalog.sql"), UTF_8));
        Map<CatalogQuery, List<String>> queries = new EnumMap<>(CatalogQuery.class);
        for (String section : text.split("(?m)^(?=-- \\[)", -1)) {
            Matcher heading = HEADING.matcher(section);
            if (heading.lookingAt()) {
                String sql = section.lines()
                        .filter(line -> !line.strip().startsWith("--"))
                        .collect(Collectors.joining("\n"));
                CatalogQuery query = CatalogQuery.valueOf(heading.group(1).toUpperCase(Locale.ROOT));
                queries.computeIfAbsent(query, first -> new ArrayList<>()).add(sql.strip());
            }
        }
        return queries;
    }
}

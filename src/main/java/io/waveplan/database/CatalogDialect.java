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

/** How to read one vendor's catalog. Its queries are in the resource {@code catalog.sql}, beside the subclass. */
public abstract class CatalogDialect {
    private static final Pattern HEADING = Pattern.compile("-- \\[(\\w+)]");

    private final Pattern plainName;
    private final String requiredPrivileges;

    /**
     * @param plainName a pattern for the stored names that mean the same without quotes, keywords aside
     * @param requiredPrivileges what a login needs, for people
     */
    protected CatalogDialect(String plainName, String requiredPrivileges) {
        this.plainName = Pattern.compile(plainName);
        this.requiredPrivileges = requiredPrivileges;
    }

    /** Reads the statements of each section from the resource. */
    public final Map<CatalogQuery, List<String>> loadQueries() {
        String text = Uncheck.get(() -> IOUtils.toString(getClass().getResource("catalog.sql"), UTF_8));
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

    public final boolean isPlain(String name) {
        return plainName.matcher(name).matches();
    }

    public String quote(String name) {
        return SourceDialect.doubleQuoted(name);
    }

    /** Whether one transaction sees one state of the catalog. Elsewhere a transaction would only keep locks. */
    public boolean hasSnapshots() {
        return false;
    }

    /** How many schemas one statement is asked about. Each is a parameter, wherever the list stands in it. */
    public int schemasPerStatement() {
        return 500;
    }

    /** Where code finds a sequence of {@link CatalogQuery#IDENTITIES} that isn't in its own schema; empty for nowhere. */
    public String defaultSchema() {
        return "";
    }

    final String requiredPrivileges() {
        return requiredPrivileges;
    }
}

package io.waveplan.intake.catalog;

import io.waveplan.database.CatalogQuery;
import io.waveplan.database.ConnectionSettings;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.Name;
import io.waveplan.intake.format.ShortList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a scope means on a server. Its names are matched here against those that the server lists, so none of a
 * request's text is ever sent.
 *
 * @param databases all that the login can enter; one without a name where there is no level above schemas
 * @param schemasByDatabase those to take in
 */
record ResolvedScope(List<String> databases, Map<String, List<String>> schemasByDatabase) {
    private static final int EXAMPLES = 20;

    static ResolvedScope of(CatalogScope scope, ConnectionSettings source, CatalogSession session) {
        boolean flat = !session.has(CatalogQuery.DATABASES);
        List<String> databases = new ArrayList<>();
        Set<String> chosen = new TreeSet<>();
        session.read(CatalogQuery.DATABASES, row -> {
            databases.add(row.getString(1));
            if (row.getInt(2) == 1 && scope.databases().isEmpty()) {
                chosen.add(databases.get(databases.size() - 1));
            }
        });
        if (flat) {
            databases.add("");
            chosen.add("");
        } else {
            StoredNames reachable = new StoredNames(databases);
            for (String wanted : scope.databases()) {
                chosen.add(reachable.find(wanted).orElseThrow(() -> notFound("database", wanted, source, databases)));
            }
        }
        return new ResolvedScope(databases, schemasIn(chosen, flat ? scope.names() : scope.schemas(), source, session));
    }

    List<String> schemasOf(String database) {
        return schemasByDatabase.getOrDefault(database, List.of());
    }

    /** A schema that is asked for has to be in at least one of the databases. */
    private static Map<String, List<String>> schemasIn(
            Set<String> databases, List<String> wanted, ConnectionSettings source, CatalogSession session) {
        Map<String, List<String>> selected = new TreeMap<>();
        Set<String> unmatched = new TreeSet<>(wanted);
        Set<String> all = new HashSet<>();
        for (String database : databases) {
            if (!session.useDatabase(database)) {
                throw session.noPrivilege(database);
            }
            List<String> schemas = session.column(CatalogQuery.SCHEMAS);
            StoredNames present = new StoredNames(schemas);
            List<String> opened = session.column(CatalogQuery.OPENED_SCHEMA).stream()
                    .filter(schemas::contains)
                    .toList();
            Set<String> found = new TreeSet<>(!wanted.isEmpty() ? List.of() : opened.isEmpty() ? schemas : opened);
            for (String name : wanted) {
                present.find(name).ifPresent(schema -> {
                    found.add(schema);
                    unmatched.remove(name);
                });
            }
            all.addAll(schemas);
            selected.put(database, List.copyOf(found));
        }
        if (!unmatched.isEmpty()) {
            throw notFound("schema", unmatched.iterator().next(), source, all);
        }
        return selected;
    }

    private static InvalidInputException notFound(
            String kind, String name, ConnectionSettings source, Collection<String> known) {
        return InvalidInputException.of(
                InputFault.SCOPE_NOT_FOUND,
                "The scope names the %s '%s', but %s reaches none that is spelled so. Choose from: %s."
                        .formatted(kind, name, source, ShortList.of(new TreeSet<>(known), EXAMPLES)));
    }

    /** Finds a name as it is stored or, if that leaves no doubt, without regard to quotes and letter case. */
    private record StoredNames(Map<String, List<String>> byFolded) {
        StoredNames(List<String> stored) {
            this(stored.stream().collect(Collectors.groupingBy(Name::fold)));
        }

        Optional<String> find(String wanted) {
            List<String> alike = byFolded.getOrDefault(Name.fold(wanted), List.of());
            return Stream.of(wanted, Name.unquote(wanted))
                    .filter(alike::contains)
                    .findFirst()
                    .or(() -> alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty());
        }
    }
}

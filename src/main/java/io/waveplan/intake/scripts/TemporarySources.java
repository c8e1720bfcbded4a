package io.waveplan.intake.scripts;

import io.waveplan.estate.Name;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.references.SqlReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a script's temporary views and tables are made from. Whatever is made from one of them needs that too. */
final class TemporarySources {
    private final Map<String, TemporaryDefinition> byName = new HashMap<>();

    /** It is no record, whose methods would recurse through a chain of any length. */
    private static final class TemporaryDefinition {
        final List<SqlReference> references = new ArrayList<>();
        final List<TemporaryDefinition> sources = new ArrayList<>();
    }

    void define(String key, List<SqlReference> references) {
        byName.put(key, definitionOf(references));
    }

    /** The references, and those of each temporary object that they lead to. */
    List<SqlReference> follow(List<SqlReference> references) {
        if (byName.isEmpty()) {
            return references;
        }
        Set<SqlReference> all = new LinkedHashSet<>(references);
        all.removeIf(TemporarySources::isOfAllSessions);
        Set<TemporaryDefinition> seen = new HashSet<>();
        Deque<TemporaryDefinition> open = new ArrayDeque<>(definitionOf(references).sources);
        while (!open.isEmpty()) {
            TemporaryDefinition next = open.remove();
            if (seen.add(next)) {
                all.addAll(next.references);
                open.addAll(next.sources);
            }
        }
        return List.copyOf(all);
    }

    private TemporaryDefinition definitionOf(List<SqlReference> references) {
        TemporaryDefinition definition = new TemporaryDefinition();
        for (SqlReference each : references) {
            Name name = each.name();
            TemporaryDefinition source =
                    each.usage().role() == NameRole.RELATION && (name.schema().isEmpty() || isOfAllSessions(each))
                            ? byName.get(Identifiers.key(name.simple()))
                            : null;
            if (source == null) {
                definition.references.add(each);
            } else {
                definition.sources.add(source);
            }
        }
        return definition;
    }

    private static boolean isOfAllSessions(SqlReference reference) {
        return reference.name().schema().equalsIgnoreCase("global_temp");
    }
}

package io.waveplan.intake.dbt;

import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.dbt.DbtManifestParser.DbtNode;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.NameResolver;
import io.waveplan.sql.names.Identifiers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Finds the nodes that a foreign key refers to: by {@code ref(…)}, by {@code source(…)}, or by a relation's name. */
final class DbtForeignKeys {
    private static final Pattern CALL = Pattern.compile(
            "(?:\\{\\{\\s*+)?(ref|source)\\s*+\\(\\s*+['\"]([^'\"]++)['\"](?:\\s*+,\\s*+['\"]([^'\"]++)['\"])?"
                    + "(?:\\s*+,\\s*+v(?:ersion)?\\s*+=\\s*+['\"]?([\\w.]++))?");

    /** A qualifier such as {@code {{ target.schema }}.} is unknown, so the name is looked for from its user. */
    private static final Pattern TEMPLATED_QUALIFIER = Pattern.compile("(?s)^.*}}[^.]*+\\.");

    private final NameResolver relations;

    /** By their ids without the kind, and without the package too. A version is the id's last part. */
    private final Map<String, List<String>> idsByCall = new HashMap<>();

    DbtForeignKeys(Collection<DbtNode> nodes, NameResolver relations) {
        this.relations = relations;
        for (DbtNode node : nodes) {
            String id = node.unit().id();
            String inPackage = StringUtils.substringAfter(id, '.');
            String function = node.source() ? "source " : "ref ";
            List<String> names = new ArrayList<>(List.of(inPackage, StringUtils.substringAfter(inPackage, '.')));
            if (!node.source() && id.matches(".*\\.v[\\d.]+")) {
                List.copyOf(names).forEach(name -> names.add(StringUtils.substringBeforeLast(name, ".v")));
            }
            names.forEach(name -> idsByCall
                    .computeIfAbsent(function + name, first -> new ArrayList<>(1))
                    .add(id));
        }
    }

    /** The ids; or, if no node fits, the name, which is then reported as missing. */
    List<String> targetsOf(String written, Unit user) {
        Matcher call = CALL.matcher(written);
        if (call.lookingAt()) {
            String name = call.group(2)
                    + (call.group(3) == null ? "" : "." + call.group(3))
                    + (call.group(4) == null ? "" : ".v" + call.group(4));
            return idsByCall.getOrDefault(call.group(1) + " " + name, List.of(name));
        }
        String table = StringUtils.substringBefore(
                        TEMPLATED_QUALIFIER.matcher(written).replaceFirst(""), '(')
                .strip();
        if (table.isEmpty()) {
            return List.of();
        }
        Name name = Identifiers.parse(table);
        List<String> found = relations
                .find(NameReference.of(name, null), user.name())
                .intStream()
                .mapToObj(object -> relations.objects().get(object).id())
                .toList();
        return found.isEmpty() ? List.of(table) : found;
    }
}

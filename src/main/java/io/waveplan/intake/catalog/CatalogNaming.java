package io.waveplan.intake.catalog;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names objects as the reader of scripts does, so that an object has one id whichever way it was read. */
record CatalogNaming(CatalogSession session, String database) {
    /** The schema in front of a parameter's type. */
    private static final Pattern QUALIFIER = Pattern.compile("(?:\"[^\"]*+\"|[^\\s,.\"])++\\.");

    private record Namesake(String schema, String name, ObjectType type) {
        static Namesake of(CatalogEntry object) {
            return new Namesake(object.schema(), object.name(), object.type());
        }
    }

    /** Hands over each object as a unit. Those that share a name get in parentheses what tells them apart. */
    void name(List<CatalogEntry> objects, BiConsumer<CatalogEntry, Unit> named) {
        objects.stream()
                .collect(Collectors.groupingBy(Namesake::of, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(group -> {
                    boolean brief = group.size() == 1
                            || group.stream()
                                            .map(CatalogNaming::briefVariant)
                                            .distinct()
                                            .count()
                                    == group.size();
                    for (CatalogEntry object : group) {
                        String suffix =
                                group.size() == 1 ? "" : "(" + (brief ? briefVariant(object) : variant(object)) + ")";
                        named.accept(object, unit(object, suffix));
                    }
                });
    }

    private Unit unit(CatalogEntry object, String suffix) {
        String schema = object.type().isContainer() ? "" : session.spell(object.schema());
        String place = session.namesDatabases() ? session.spell(database) : "";
        return Unit.of("", Name.of(place, schema, session.spell(object.name()) + suffix), object.type());
    }

    private static String briefVariant(CatalogEntry object) {
        return Name.foldCase(
                object.signature().isEmpty()
                        ? object.table()
                        : QUALIFIER.matcher(object.signature()).replaceAll("").replace("\"", ""));
    }

    private static String variant(CatalogEntry object) {
        return object.signature() + object.table();
    }
}

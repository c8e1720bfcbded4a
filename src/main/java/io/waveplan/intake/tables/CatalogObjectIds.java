package io.waveplan.intake.tables;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.Unit;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.ReferenceTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names the callers of a dependency table that has only their numbers, from the objects that have the same. */
final class CatalogObjectIds {
    private final Map<String, Set<NameReference>> objectsByNumber = new HashMap<>();

    CatalogObjectIds(List<ObjectTable> tables) {
        for (ObjectTable table : tables) {
            for (int row = 0; row < table.rows.size(); row++) {
                Unit unit = table.rows.get(row).unit();
                objectsByNumber
                        .computeIfAbsent(
                                table.catalogIds.isEmpty() ? unit.id() : table.catalogIds.get(row),
                                unused -> new HashSet<>())
                        .add(NameReference.of(unit.name(), unit.type()));
            }
        }
    }

    void nameCallers(ReferenceTable references) {
        references.replaceCallers((caller, line) -> {
            Set<NameReference> objects =
                    objectsByNumber.getOrDefault(caller.name().simple(), Set.of());
            if (objects.size() == 1) {
                return objects.iterator().next();
            }
            throw InvalidInputException.atLine(
                    InputFault.MALFORMED_FILE,
                    references.file(),
                    line,
                    ("referencing_id '%s' is the object_id of %d objects. Add the caller's name as the columns"
                                    + " referencing_schema_name and referencing_entity_name, or an objects table with object_id.")
                            .formatted(caller.name().simple(), objects.size()));
        });
    }
}

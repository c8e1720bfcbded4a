package io.waveplan.intake.tables;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.Unit;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.names.Declarations;
import io.waveplan.intake.names.Declarations.Declaration;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.ReferenceLinker;
import io.waveplan.intake.names.ReferenceTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes one estate from tables of objects and of dependencies. */
final class TableEstate {
    private TableEstate() {}

    static ReadResult read(
            List<ObjectTable> objectTables, List<DependencyTable> dependencyTables, ReadContext context) {
        RowCounts rowCounts = new RowCounts();
        List<InputTable> tables =
                Stream.concat(objectTables.stream(), dependencyTables.stream()).toList();
        tables.forEach(table -> table.addTo(rowCounts));
        List<Unit> objects = declare(objectTables, rowCounts);
        for (DependencyTable table : dependencyTables) {
            if (objects.isEmpty()) {
                table.requireNoObjectColumns();
            }
            if (table.callersAreNumbers) {
                nameCallers(table.references, objectTables);
            }
        }
        List<ReferenceTable> references =
                dependencyTables.stream().map(table -> table.references).toList();
        ReferenceLinker.LinkedEstate linked = objects.isEmpty()
                ? ReferenceLinker.linkUndeclared(
                        references, dependencyTables.stream().anyMatch(table -> table.exactCase), rowCounts, context)
                : ReferenceLinker.link(objects, references, rowCounts, context);
        List<String> warnings = new ArrayList<>(linked.warnings());
        if (dependencyTables.isEmpty()) {
            warnings.add("Found no table of dependencies, so the objects are ordered by type alone.");
        }
        List<String> files =
                tables.stream().map(table -> table.file).distinct().sorted().toList();
        return new ReadResult(linked.estate(), "tables", files, warnings, rowCounts);
    }

    private static List<Unit> declare(List<ObjectTable> tables, RowCounts rowCounts) {
        Declarations declarations = new Declarations();
        for (ObjectTable table : tables) {
            table.requireDistinctNames();
            for (Declaration row : table.rows) {
                declarations.add(row);
                rowCounts.countUsed();
            }
        }
        return declarations.units().stream().map(SizeMatcher::typedBySize).toList();
    }

    /** Names the callers of a dependency table that has only their numbers, from the objects that have the same. */
    private static void nameCallers(ReferenceTable references, List<ObjectTable> tables) {
        Map<String, Set<NameReference>> objectsByNumber = new HashMap<>();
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

package io.waveplan.intake.tables;

import io.waveplan.estate.Unit;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.names.Declarations;
import io.waveplan.intake.names.Declarations.Declaration;
import io.waveplan.intake.names.ReferenceLinker;
import io.waveplan.intake.names.ReferenceTable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes one estate from tables of objects and of dependencies. */
final class TableEstate {
    private TableEstate() {}

    static ReadResult read(
            List<ObjectTable> objectTables, List<DependencyTable> dependencyTables, ReadContext context) {
        RowCounts ledger = new RowCounts();
        List<InputTable> tables =
                Stream.concat(objectTables.stream(), dependencyTables.stream()).toList();
        tables.forEach(table -> table.addTo(ledger));
        List<Unit> objects = declare(objectTables, ledger);
        for (DependencyTable table : dependencyTables) {
            if (objects.isEmpty()) {
                table.requireNoObjectColumns();
            }
            if (table.callersAreNumbers) {
                new CatalogObjectIds(objectTables).nameCallers(table.references);
            }
        }
        List<ReferenceTable> references =
                dependencyTables.stream().map(table -> table.references).toList();
        ReferenceLinker.LinkedEstate linked = objects.isEmpty()
                ? ReferenceLinker.linkUndeclared(
                        references, dependencyTables.stream().anyMatch(table -> table.exactCase), ledger, context)
                : ReferenceLinker.link(objects, references, ledger, context);
        List<String> warnings = new ArrayList<>(linked.warnings());
        if (dependencyTables.isEmpty()) {
            warnings.add("Found no table of dependencies, so the objects are ordered by type alone.");
        }
        List<String> files =
                tables.stream().map(table -> table.file).distinct().sorted().toList();
        return new ReadResult(linked.estate(), "tables", files, files.size(), warnings, ledger.totals());
    }

    private static List<Unit> declare(List<ObjectTable> tables, RowCounts ledger) {
        Declarations declarations = new Declarations();
        for (ObjectTable table : tables) {
            table.requireDistinctNames();
            for (Declaration row : table.rows) {
                declarations.add(row);
                ledger.countUsed();
            }
        }
        return declarations.units().stream().map(SizeMatcher::typedBySize).toList();
    }
}

package io.waveplan.intake.tables;

import io.waveplan.estate.Unit;
import io.waveplan.intake.ReadContext;
import io.waveplan.intake.Reading;
import io.waveplan.intake.RowLedger;
import io.waveplan.intake.names.Declarations;
import io.waveplan.intake.names.Declarations.Declaration;
import io.waveplan.intake.names.Linker;
import io.waveplan.intake.names.References;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes one estate from tables of objects and of dependencies. */
final class TableEstate {
    private TableEstate() {}

    static Reading read(List<ObjectTable> objectTables, List<DependencyTable> dependencyTables, ReadContext context) {
        RowLedger ledger = new RowLedger();
        List<Table> tables =
                Stream.concat(objectTables.stream(), dependencyTables.stream()).toList();
        tables.forEach(table -> table.enter(ledger));
        List<Unit> objects = declare(objectTables, ledger);
        for (DependencyTable table : dependencyTables) {
            if (objects.isEmpty()) {
                table.requireFitToStandAlone();
            }
            if (table.callersAreNumbers) {
                new CatalogNumbers(objectTables).nameCallers(table.references);
            }
        }
        List<References> references =
                dependencyTables.stream().map(table -> table.references).toList();
        Linker.Linked linked = objects.isEmpty()
                ? Linker.linkAlone(
                        references, dependencyTables.stream().anyMatch(table -> table.exactCase), ledger, context)
                : Linker.link(objects, references, ledger, context);
        List<String> warnings = new ArrayList<>(linked.warnings());
        if (dependencyTables.isEmpty()) {
            warnings.add("Found no table of dependencies, so the objects are ordered by type alone.");
        }
        List<String> files =
                tables.stream().map(table -> table.file).distinct().sorted().toList();
        return new Reading(linked.estate(), "tables", files, files.size(), warnings, ledger.totals());
    }

    private static List<Unit> declare(List<ObjectTable> tables, RowLedger ledger) {
        Declarations declarations = new Declarations();
        for (ObjectTable table : tables) {
            table.requireDistinctNames();
            for (Declaration row : table.rows) {
                declarations.add(row);
                ledger.use();
            }
        }
        return declarations.units().stream().map(Sizes::typedBySize).toList();
    }
}

package io.waveplan.intake.tables;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.intake.InputFile;
import io.waveplan.intake.Skip;
import io.waveplan.intake.names.Mention;
import io.waveplan.intake.names.References;
import io.waveplan.intake.sheets.Sheet;
import java.io.IOException;
import java.util.function.IntConsumer;

/** A table with a row a reference. */
final class DependencyTable extends Table {
    /** Oracle lists the names that an object would have meant instead, had they existed. */
    private static final ObjectType NON_EXISTENT = ObjectType.of("NON-EXISTENT");

    final References references;

    /** Whether it comes from Oracle or Snowflake, which give names as they store them. */
    final boolean exactCase;

    /** Whether callers have only a number, as in SQL Server's view when nothing is joined to it. */
    final boolean callersAreNumbers;

    DependencyTable(InputFile file, Sheet sheet) {
        super(file, sheet);
        this.references = new References(sheet.name());
        this.exactCase = sheet.header().has("referencedowner") || sheet.header().has("referencedobjectdomain");
        this.callersAreNumbers = !Column.NAME.isIn(sheet.header());
    }

    @Override
    void readRows(Sheet sheet, IntConsumer rowCount) throws IOException {
        NameColumns callers = NameColumns.ofCaller(sheet);
        NameColumns targets = NameColumns.ofTarget(sheet);
        int key = callersAreNumbers ? Column.CATALOG_ID.in(sheet) : callers.keyColumn();
        int server = Column.REFERENCED_SERVER.in(sheet);
        int relation = Column.RELATION.in(sheet);
        boolean untyped = !callers.hasType() && !targets.hasType();
        sheet.forEachRow(key, ledger, row -> {
            Mention caller = callersAreNumbers ? Mention.of(Name.of(row.required(key)), null) : callers.read(row);
            Mention target = targets.isEmpty(row) ? null : locate(targets.read(row), row.text(server), untyped);
            if (target != null && NON_EXISTENT.equals(target.type())) {
                ledger.report(Skip.PLACEHOLDER, name, row.line());
                return;
            }
            references.add(caller, target, row.text(relation), row.line());
            rowCount.accept(references.size());
        });
    }

    /** What lies behind a linked server or a database link is never one of the estate's objects. */
    private static Mention locate(Mention target, String server, boolean untyped) {
        Name name = target.name();
        if (server.isEmpty()) {
            return new Mention(name, target.type(), untyped || target.type() != null);
        }
        String database = name.database().isEmpty() ? server : server + "." + name.database();
        return Mention.of(Name.of(database, name.schema(), name.simple()), target.type());
    }
}

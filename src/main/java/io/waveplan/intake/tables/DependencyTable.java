package io.waveplan.intake.tables;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.intake.format.SkipReason;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.ReferenceTable;
import io.waveplan.intake.sheets.Sheet;
import io.waveplan.sql.names.Identifiers;
import java.io.IOException;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table with a row a reference. */
final class DependencyTable extends InputTable {
    /** Oracle lists the names that an object would have meant instead, had they existed. */
    private static final ObjectType NON_EXISTENT = ObjectType.of("NON-EXISTENT");

    private static final Pattern NOTHING = Pattern.compile("(?i)[-–—]++|n/a|null|none");

    final ReferenceTable references;

    /** Whether it comes from Oracle or Snowflake, which give names as they store them. */
    final boolean exactCase;

    /** Whether callers have only a number, as in SQL Server's view when nothing is joined to it. */
    final boolean callersAreNumbers;

    /** The error if the table has to say which objects there are, as their scope or sizes would be lost. */
    private final @Nullable InvalidInputException scopeFault;

    DependencyTable(InputFile file, Sheet sheet) {
        super(file, sheet);
        this.references = new ReferenceTable(sheet.name());
        this.exactCase = sheet.header().has("referencedowner") || sheet.header().has("referencedobjectdomain");
        this.callersAreNumbers = !KnownColumn.NAME.isIn(sheet.header());
        this.scopeFault = Stream.of(KnownColumn.IN_SCOPE, KnownColumn.ROWS, KnownColumn.BYTES, KnownColumn.EFFORT_HOURS)
                        .anyMatch(column -> column.isIn(sheet.header()))
                ? sheet.problem(
                        sheet.header().line(),
                        "a table of dependencies can't say what is in scope, or give sizes. Add a table of objects with 'name' and that column, or remove the column.")
                : null;
    }

    /** Fails if it can't stand in for a table of objects. */
    void requireNoObjectColumns() {
        if (scopeFault != null) {
            throw scopeFault;
        }
    }

    @Override
    void readRows(Sheet sheet, IntConsumer rowCount) throws IOException {
        NameColumns callers = NameColumns.ofCaller(sheet);
        NameColumns targets = NameColumns.ofTarget(sheet);
        int key = callersAreNumbers ? KnownColumn.CATALOG_ID.in(sheet) : callers.keyColumn();
        int server = KnownColumn.REFERENCED_SERVER.in(sheet);
        int relation = KnownColumn.RELATION.in(sheet);
        boolean untyped = !callers.hasType() && !targets.hasType();
        // A catalog's column holds one name, commas and all. Under "depends on", people also type lists.
        int typedByHand = sheet.column("depends_on");
        sheet.forEachRow(key, rowCounts, row -> {
            if (typedByHand == targets.keyColumn() && Identifiers.mayBeList(row.text(typedByHand))) {
                throw row.problem(
                        typedByHand,
                        "may be several names. Give each its own row, or put brackets around a single name.");
            }
            NameReference caller =
                    callersAreNumbers ? NameReference.of(Name.of(row.required(key)), null) : callers.read(row);
            boolean none = targets.isEmpty(row)
                    || (typedByHand == targets.keyColumn()
                            && NOTHING.matcher(row.text(typedByHand)).matches());
            NameReference target = none ? null : locate(targets.read(row), row.text(server), untyped);
            if (target != null && NON_EXISTENT.equals(target.type())) {
                rowCounts.countSkipped(SkipReason.PLACEHOLDER, name, row.line());
                return;
            }
            references.add(caller, target, row.text(relation), row.line());
            rowCount.accept(references.size());
        });
    }

    /** What lies behind a linked server or a database link is never one of the estate's objects. */
    private static NameReference locate(NameReference target, String server, boolean untyped) {
        Name name = target.name();
        if (server.isEmpty()) {
            return new NameReference(name, target.type(), untyped || target.type() != null);
        }
        String database = name.database().isEmpty() ? server : server + "." + name.database();
        return NameReference.of(Name.of(database, name.schema(), name.simple()), target.type());
    }
}

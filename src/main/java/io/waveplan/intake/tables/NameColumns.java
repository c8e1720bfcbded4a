package io.waveplan.intake.tables;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.ObjectTypeParser;
import io.waveplan.intake.sheets.Sheet;
import io.waveplan.intake.sheets.SheetHeader;
import io.waveplan.intake.sheets.SheetRow;
import io.waveplan.sql.names.Identifiers;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The columns that name one end of a row. */
final class NameColumns {
    private static final Pattern ORACLE_NAME = Pattern.compile("[A-Z][A-Z0-9_$#]*+");

    private final boolean headedOwner;
    private final boolean fromOracle;
    private final int database;
    private final int schema;
    private final int name;
    private final int type;
    private final ObjectTypeParser types = new ObjectTypeParser();
    private final Map<String, String> sharedParts = new HashMap<>();

    private NameColumns(SheetHeader header, int database, int schema, int name, int type) {
        this.headedOwner = schema >= 0 && header.keys().get(schema).equals("owner");
        this.fromOracle = headedOwner && isFromOracle(header);
        this.database = database;
        this.schema = schema;
        this.name = name;
        this.type = type;
    }

    static NameColumns ofCaller(Sheet sheet) {
        return new NameColumns(
                sheet.header(),
                KnownColumn.DATABASE.in(sheet),
                KnownColumn.SCHEMA.in(sheet),
                KnownColumn.NAME.in(sheet),
                KnownColumn.TYPE.in(sheet));
    }

    static NameColumns ofTarget(Sheet sheet) {
        return new NameColumns(
                sheet.header(),
                KnownColumn.REFERENCED_DATABASE.in(sheet),
                KnownColumn.REFERENCED_SCHEMA.in(sheet),
                KnownColumn.REFERENCED_NAME.in(sheet),
                KnownColumn.REFERENCED_TYPE.in(sheet));
    }

    /** In Oracle's views the owner is the schema. In a team's own list it is who looks after the object. */
    private String schemaOf(SheetRow row) {
        String text = row.text(schema);
        if (!headedOwner) {
            return text;
        }
        boolean stored = ORACLE_NAME.matcher(text).matches();
        String object = row.text(name);
        boolean isSchema = fromOracle
                ? stored || !object.contains(".")
                : stored && ORACLE_NAME.matcher(object).matches();
        return isSchema ? text : "";
    }

    private static boolean isFromOracle(SheetHeader header) {
        return Stream.of("referencedowner", "objectname", "tablename", "segmentname")
                        .anyMatch(header::has)
                || header.heading(header.keys().indexOf("owner")).equals("OWNER");
    }

    int keyColumn() {
        return name;
    }

    boolean hasType() {
        return type >= 0;
    }

    /** Whether the row has one word at most where the table has a place for more of a name. */
    boolean isOnlyALabel(SheetRow row) {
        return row.text(name).isEmpty()
                || (((schema >= 0 && (fromOracle || !headedOwner)) || type >= 0)
                        && row.text(schema).isEmpty()
                        && row.text(type).isEmpty());
    }

    boolean isEmpty(SheetRow row) {
        return row.text(name).isEmpty()
                && row.text(schema).isEmpty()
                && row.text(type).isEmpty();
    }

    NameReference read(SheetRow row) {
        ObjectType stated = types.parse(row.text(type));
        Name parts = Identifiers.fromParts(shared(row.text(database)), shared(schemaOf(row)), row.required(name));
        return NameReference.of(Identifiers.forType(stated, parts), stated);
    }

    private String shared(String part) {
        return sharedParts.computeIfAbsent(part, Function.identity());
    }
}

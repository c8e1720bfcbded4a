package io.waveplan.intake.tables;

import io.waveplan.intake.sheets.Sheet;
import io.waveplan.intake.sheets.SheetHeader;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The columns of plain tables. Where a sheet has several headings for one column, the earliest here counts. */
enum KnownColumn {
    NAME("referencing_object_name referencing_entity_name referencing_name referencing_object caller_name caller"
            + " name object_name object table_name segment_name"),
    SCHEMA(
            "referencing_schema referencing_schema_name caller_schema schema schema_name object_schema table_schema owner"),
    DATABASE("referencing_database referencing_database_name caller_database database database_name object_database"
            + " table_catalog db db_name"),
    TYPE("referencing_object_domain referencing_type_desc referencing_type referencing_object_type caller_type"
            + " type_desc type object_type table_type"),
    ID("id"),
    /** A catalog's own number, which only joins its exports: another database uses the same numbers. */
    CATALOG_ID("referencing_id object_id"),
    ROWS("rows row_count row_counts num_rows"),
    BYTES("bytes size_bytes"),
    EFFORT_HOURS("effort_hours"),
    IN_SCOPE("in_scope"),
    REFERENCED_NAME("referenced_name referenced_entity_name referenced_object_name referenced_object refd_object_name"
            + " depends_on depends_on_name"),
    REFERENCED_SCHEMA(ofTarget("schema schema_name owner")),
    REFERENCED_DATABASE(ofTarget("database database_name db db_name catalog")),
    REFERENCED_SERVER("referenced_server_name referenced_link_name"),
    REFERENCED_TYPE(ofTarget("type_desc type domain")),
    RELATION("relation relation_type");

    @SuppressWarnings("ImmutableEnumChecker") // Stream.toList gives an unmodifiable list.
    private final List<String> keys;

    KnownColumn(String headings) {
        this.keys = Stream.of(StringUtils.split(headings)).map(SheetHeader::key).toList();
    }

    /** A qualifier that went unread would bind the name to the caller's own schema, so every usual prefix counts. */
    private static String ofTarget(String headings) {
        return Stream.of("referenced", "referenced_object", "refd", "refd_object", "ref", "depends_on")
                .flatMap(prefix -> Stream.of(StringUtils.split(headings)).map(heading -> prefix + "_" + heading))
                .collect(Collectors.joining(" "));
    }

    List<String> keys() {
        return keys;
    }

    boolean isIn(SheetHeader header) {
        return keys.stream().anyMatch(header::has);
    }

    int in(Sheet sheet) {
        return sheet.column(keys);
    }
}

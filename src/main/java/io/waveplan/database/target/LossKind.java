package io.waveplan.database.target;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.CaseUtils;

/** What a conversion may leave behind. The words are in the API and in storage, so a constant can't be renamed. */
public enum LossKind {
    DECIMAL_PLACES("Decimal places", "Numbers are rounded to the digits that the target's type has."),
    FRACTIONAL_SECONDS("Parts of a second", "Times are cut to the places of a second that the target has."),
    TIME_ZONE("Time zones", "A timestamp keeps its instant, but not the offset that it was given in."),
    PADDING("Padding", "The values of a CHAR lose the blanks that pad them."),
    TYPE_AS_TEXT("Types that become text", "The values are kept as text, and the target takes any other text too."),
    SEQUENCE_STATE("States of sequences", "A sequence starts again, and may give out numbers that are in use."),
    IDENTITY("Identity columns", "A column no longer numbers new rows by itself."),
    GENERATED_EXPRESSION("Generated columns", "A column holds the copied values, and is no longer computed."),
    DEFAULT("Defaults", "A column no longer gets its value when none is given."),
    NOT_NULL("NOT NULL", "A column takes nulls."),
    CHECK("Checks", "The target takes rows that the source would refuse."),
    KEY("Keys", "A primary, unique or foreign key is left out."),
    KEY_ENFORCEMENT("Enforcement of keys", "Keys are declared, but the target takes rows that break them."),
    INDEX("Indexes", "An index that is part of a table's definition is left out."),
    COLLATION("Collations", "Text is compared and sorted by the target's rules."),
    COMMENT("Comments", "The comments on a table and its columns are left out."),
    PARTITIONING("Partitioning", "A table is no longer divided as it was."),
    ROW_SECURITY("Row security", "Whoever may read the table sees all of its rows."),
    ROW_HISTORY("History of rows", "Earlier versions of rows are no longer kept."),
    UNPLANNED_OBJECT(
            "Objects that no wave holds", "The target lacks things such as an extension, until you create them."),
    UNKNOWN("What can't be found out", "Checks, collations, comments and partitioning may be left out unseen.");

    private final String title;
    private final String meaning;

    LossKind(String title, String meaning) {
        this.title = title;
        this.meaning = meaning;
    }

    public static Optional<LossKind> named(String word) {
        return Arrays.stream(values())
                .filter(kind -> kind.word().equalsIgnoreCase(word))
                .findFirst();
    }

    /** For a sentence. */
    public static String words(Stream<LossKind> kinds) {
        return kinds.distinct().sorted().map(LossKind::word).collect(Collectors.joining(", "));
    }

    @JsonValue
    public String word() {
        return CaseUtils.toCamelCase(name(), false, '_');
    }

    public String title() {
        return title;
    }

    /** What an admin agrees to by accepting it. */
    public String meaning() {
        return meaning;
    }
}

package io.waveplan.intake.tables;

import io.waveplan.intake.sheets.ExportedPlan;
import io.waveplan.intake.sheets.Sheet;
import io.waveplan.intake.sheets.SheetHeader;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a sheet holds, judged by its header. */
enum TableKind {
    OBJECTS,
    DEPENDENCIES,
    /** Two ends of an edge, under headings that don't say which needs which. */
    UNCLEAR_DIRECTION,
    /** A plan that Waveplan exported. */
    PLAN,
    FOREIGN;

    private static final List<List<String>> UNCLEAR_PAIRS = List.of(
            List.of("source", "target"),
            List.of("parent", "child"),
            List.of("from", "to"),
            List.of("src", "dst"),
            List.of("upstream", "downstream"),
            List.of("predecessor", "successor"),
            List.of("dependent", "dependency"));
    private static final List<String> UNCLEAR_ENDS =
            List.of("dependent", "dependency", "referencedby", "usedby", "requiredby");
    private static final List<String> SUFFIXES = List.of("", "name", "object", "objectname", "table");
    private static final Pattern NAMES_DEPENDENCIES =
            Pattern.compile("(?i)dependenc|(?<![a-z])(?:deps|edges)(?![a-z])");
    private static final Pattern NAMES_OBJECTS = Pattern.compile("(?i)objects|inventory");

    /** As in "Dependency analysis - objects.csv". */
    private static final Pattern ENDS_IN_OBJECTS = Pattern.compile("(?i)- objects(?:\\.\\w+)?$");

    /** The keys of every heading that marks a row as the header. */
    static final Set<String> VOCABULARY = Stream.concat(
                    Stream.of(KnownColumn.values()).flatMap(column -> column.keys().stream()),
                    Stream.concat(UNCLEAR_PAIRS.stream().flatMap(List::stream), UNCLEAR_ENDS.stream())
                            .flatMap(end -> SUFFIXES.stream().map(end::concat)))
            .collect(Collectors.toUnmodifiableSet());

    static TableKind of(Sheet sheet) {
        SheetHeader header = sheet.header();
        boolean named = KnownColumn.NAME.isIn(header);
        if (KnownColumn.REFERENCED_NAME.isIn(header)) {
            return named || header.has("referencingid") ? DEPENDENCIES : UNCLEAR_DIRECTION;
        }
        if (named && ExportedPlan.hasHeader(header, namesObjects(sheet.title()))) {
            return PLAN;
        }
        if (!named) {
            boolean pair = UNCLEAR_PAIRS.stream().anyMatch(ends -> ends.stream().allMatch(end -> hasEnd(header, end)));
            return pair ? UNCLEAR_DIRECTION : FOREIGN;
        }
        boolean otherEnd = UNCLEAR_ENDS.stream().anyMatch(end -> hasEnd(header, end))
                || header.keys().stream().anyMatch(key -> key.matches("referenc.*name|referencingobject|caller"))
                || namesDependencies(sheet.title());
        return otherEnd && !namesObjects(sheet.title()) ? UNCLEAR_DIRECTION : OBJECTS;
    }

    static boolean namesDependencies(String title) {
        return NAMES_DEPENDENCIES.matcher(title).find()
                && !ENDS_IN_OBJECTS.matcher(title).find();
    }

    static boolean namesObjects(String title) {
        return NAMES_OBJECTS.matcher(title).find() && !namesDependencies(title);
    }

    private static boolean hasEnd(SheetHeader header, String end) {
        return SUFFIXES.stream().anyMatch(suffix -> header.has(end + suffix));
    }
}

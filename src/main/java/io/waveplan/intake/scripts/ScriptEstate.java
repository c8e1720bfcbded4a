package io.waveplan.intake.scripts;

import io.waveplan.database.DatabaseTypes;
import io.waveplan.estate.Unit;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.format.ShortList;
import io.waveplan.intake.format.SkipReason;
import io.waveplan.intake.format.TextSummary;
import io.waveplan.intake.names.KnownNonObjects;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.ReferenceLinker;
import io.waveplan.intake.names.ReferenceTable;
import io.waveplan.intake.scripts.ParsedScript.ScriptAlter;
import io.waveplan.intake.scripts.ParsedScript.ScriptCreate;
import io.waveplan.intake.scripts.ParsedScript.ScriptStatement;
import io.waveplan.intake.scripts.ParsedScript.UnreadablePlace;
import io.waveplan.intake.scripts.ScriptReplay.ReplayedObject;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.references.BareCallScanner;
import io.waveplan.sql.references.ReferenceVerb;
import io.waveplan.sql.references.SqlReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes one estate of all scripts, in whatever order they were read. */
final class ScriptEstate {
    private static final int EXAMPLES = 5;

    private final List<ParsedScript> scripts;

    private final DatabaseProjects projects;

    private final RowCounts rows;

    private ScriptEstate(List<ParsedScript> scripts, RowCounts rows, DatabaseProjects projects) {
        Set<String> undoScripts =
                UndoScripts.among(scripts.stream().map(ParsedScript::file).toList());
        skip(scripts.stream().filter(script -> undoScripts.contains(script.file())), SkipReason.UNDO, rows);
        this.rows = rows;
        this.projects = projects;
        this.scripts = scripts.stream()
                .filter(script -> !undoScripts.contains(script.file()))
                .map(projects::assignDatabase)
                .map(script -> Map.entry(FileOrder.sortKey(script.file()), script))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Counts all that some files create under one reason. */
    static void skip(Stream<ParsedScript> files, SkipReason reason, RowCounts rows) {
        files.sorted(Comparator.comparing(ParsedScript::file))
                .forEach(script -> rows.skipAll(script.rows().totals(), reason, script.file()));
    }

    /** Adds the scripts' CREATE statements to the rows. */
    static Optional<ReadResult> read(
            List<ParsedScript> scripts,
            RowCounts rows,
            DatabaseProjects projects,
            List<String> locations,
            ReadContext context) {
        return new ScriptEstate(scripts, rows, projects).link(locations, context);
    }

    /** The warning for what couldn't be read, if there is any. */
    static Optional<String> unreadableWarning(List<ParsedScript> scripts) {
        List<String> places = scripts.stream()
                .flatMap(script -> script.unreadable().stream())
                .sorted(UnreadablePlace.BY_PLACE)
                .map(UnreadablePlace::describe)
                .toList();
        return warning("%d place(s) in the scripts could not be read, and may define further objects: %s.", places);
    }

    private Optional<ReadResult> link(List<String> locations, ReadContext context) {
        ScriptReplay replay = new ScriptReplay(scripts);
        List<Unit> objects = new ArrayList<>();
        List<ReplayedObject> replayed = new ArrayList<>();
        replay.objectsByName().forEach(sameName -> {
            UnaryOperator<String> listed = Overloads.listingOf(
                    sameName.stream().map(object -> object.created.variant()).toList());
            for (ReplayedObject object : sameName) {
                replayed.add(object);
                objects.add(object.unit(sameName.size() > 1 ? listed.apply(object.created.variant()) : null));
            }
        });
        countCreates(replayed, replay.dropped);
        if (objects.isEmpty()) {
            return Optional.empty();
        }
        ReferenceLinker.LinkedEstate linked = ReferenceLinker.link(
                objects,
                ScriptReplay.otherNames(replayed),
                List.of(references(replayed, objects, replay)),
                new RowCounts(),
                context);
        KnownNonObjects temporaries = new KnownNonObjects();
        scripts.forEach(script -> script.temporaries().forEach(temporaries::addTemporary));
        return Optional.of(new ReadResult(
                temporaries.applyTo(linked.estate()),
                "sqlScripts",
                locations,
                scripts.size(),
                warnings(replay, linked),
                rows.totals(),
                new TextSummary(DatabaseTypes.withDialect(commonestDialect()), filesByDialect(), List.of())));
    }

    private void countCreates(List<ReplayedObject> objects, Set<String> dropped) {
        Set<ScriptStatement> used = Collections.newSetFromMap(new IdentityHashMap<>(objects.size()));
        objects.forEach(object -> used.add(object.written));
        for (ParsedScript script : scripts) {
            rows.add(script.rows().totals());
            for (ScriptCreate created : script.creates()) {
                if (used.contains(created)) {
                    rows.countUsed();
                } else {
                    boolean gone = dropped.contains(created.unit().name().qualified());
                    rows.countSkipped(
                            gone ? SkipReason.DROPPED : SkipReason.REDEFINED,
                            script.file(),
                            created.unit().definition().line());
                }
            }
        }
    }

    private SortedMap<String, Integer> filesByDialect() {
        SortedMap<String, Integer> files = new TreeMap<>();
        scripts.forEach(script ->
                files.merge(DatabaseTypes.withDialect(script.dialect()).id(), 1, Integer::sum));
        return files;
    }

    private SqlDialect commonestDialect() {
        return scripts.stream()
                .flatMap(script -> script.creates().stream())
                .map(ScriptCreate::dialect)
                .filter(dialect -> !dialect.isGeneric())
                .collect(Collectors.groupingBy(dialect -> dialect, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(SqlDialect.GENERIC);
    }

    private ReferenceTable references(List<ReplayedObject> objects, List<Unit> units, ScriptReplay replay) {
        Map<UniqueKey, NameReference> indexes = uniqueIndexes(objects, units);
        ReferenceTable references = new ReferenceTable("");
        ImplicitNames implicitNames = replay.implicitNames;
        WildcardTables wildcards = new WildcardTables(units);
        BareCallScanner bareCalls = new BareCallScanner(scripts.stream()
                .flatMap(script -> script.bareFunctions().stream())
                .toList());
        for (int number = 0; number < objects.size(); number++) {
            int caller = number;
            Consumer<SqlReference> addNeed = reference -> references.add(
                    caller, implicitNames.resolve(projects.resolve(NameReference.of(reference))), reference.verb());
            boolean hasWildcards = objects.get(number).created.dialect().has(DialectTrait.WILDCARD_TABLES);
            objects.get(number)
                    .forEachReference(
                            hasWildcards
                                    ? reference -> wildcards.expand(reference).forEach(addNeed)
                                    : addNeed);
            objects.get(number)
                    .formerHolders()
                    .forEach(holder -> references.add(caller, holder, ReferenceVerb.RENAME.word));
            ScriptCreate created = objects.get(number).created;
            bareCalls.scan(created.unit(), created.dialect()).forEach(addNeed);
            if (!indexes.isEmpty()) {
                objects.get(number)
                        .referencedKeys()
                        .map(indexes::get)
                        .filter(Objects::nonNull)
                        .forEach(index -> references.add(caller, index, ReferenceVerb.FOREIGN_KEY.word));
            }
        }
        new IndexOrder(objects, units, references).addNeeds();
        for (ScriptAlter altered : replay.unresolvedAlters) {
            NameReference caller = implicitNames.resolve(altered.object());
            altered.references()
                    .forEach(reference -> references.add(
                            caller, implicitNames.resolve(NameReference.of(reference)), reference.verb(), 0));
        }
        return references;
    }

    private static Map<UniqueKey, NameReference> uniqueIndexes(List<ReplayedObject> objects, List<Unit> units) {
        Map<UniqueKey, NameReference> indexes = new HashMap<>();
        for (int number = 0; number < objects.size(); number++) {
            ScriptCreate created = objects.get(number).created;
            if (created.table() != null) {
                NameReference index = NameReference.of(
                        units.get(number).name(), units.get(number).type());
                created.uniqueKeys().forEach(key -> indexes.putIfAbsent(key, index));
            }
        }
        return indexes;
    }

    private List<String> warnings(ScriptReplay replay, ReferenceLinker.LinkedEstate linked) {
        Map<String, Integer> unplannedKinds = new TreeMap<>();
        scripts.forEach(script ->
                script.unplannedKinds().forEach((kind, count) -> unplannedKinds.merge(kind, count, Integer::sum)));
        List<String> warnings = new ArrayList<>();
        unreadableWarning(scripts).ifPresent(warnings::add);
        linked.flaggedWarning("their SQL").ifPresent(warnings::add);
        warning(
                        "%d object(s) are defined differently in several files, and have the needs of all their definitions: %s."
                                + " If they belong to several databases, start each script with USE, or plan each database by itself.",
                        replay.definedTwice)
                .ifPresent(warnings::add);
        warning("%d object(s) are dropped by a later migration, and are not planned: %s.", replay.dropped)
                .ifPresent(warnings::add);
        warning(
                        "%d table(s) or type(s) are altered, but no one object has the name, so no definition holds the change: %s.",
                        replay.unresolvedAlters.stream()
                                .map(altered -> altered.object().name().qualified())
                                .distinct()
                                .sorted()
                                .toList())
                .ifPresent(warnings::add);
        warning(
                        "The scripts also create %d kind(s) of thing that no wave holds: %s.",
                        unplannedKinds.entrySet().stream()
                                .map(kind -> kind.getKey() + " (" + kind.getValue() + ")")
                                .toList())
                .ifPresent(warnings::add);
        warnings.addAll(linked.warnings());
        return warnings;
    }

    private static Optional<String> warning(String sentence, Collection<String> cases) {
        return cases.isEmpty()
                ? Optional.empty()
                : Optional.of(sentence.formatted(cases.size(), ShortList.of(cases, EXAMPLES)));
    }
}

package io.waveplan.intake.names;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.Need;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.graph.DataFlow;
import io.waveplan.graph.Digraph;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.format.ShortList;
import io.waveplan.intake.format.SkipReason;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.references.ScanDoubt;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Makes an estate from objects and the references between their names, in time linear in both. */
public final class ReferenceLinker {
    private static final int ROWS_PER_PROGRESS_REPORT = 1 << 16;

    private final ReadContext context;
    private final RowCounts rowCounts;
    private final NameResolver resolver;
    private final List<ReferenceTable> tables;
    private final DefaultSchemas defaultSchemas;
    private final List<Unit> objects;
    private final ResolutionWarnings warnings;

    /** The names that no object has. They are numbered after the objects. */
    private final List<Unit> unresolved = new ArrayList<>();

    private final Object2IntOpenHashMap<Name> unresolvedOfKey = new Object2IntOpenHashMap<>();
    /** The objects whose dynamic SQL names something unknown. */
    private final BitSet inDoubt = new BitSet();

    private final IntArrayList callers = new IntArrayList();
    private final IntArrayList targets = new IntArrayList();
    private final List<Relations> relations = new ArrayList<>();

    /** An estate, and the matches in it that deserve a look. */
    public record LinkedEstate(Estate estate, List<String> warnings) {
        private static final int EXAMPLES = 10;

        /** Names the objects that may need more than was read, if there are any. */
        public Optional<String> flaggedWarning(String whatWasRead) {
            List<String> flagged = estate.units().stream()
                    .filter(Unit::isFlagged)
                    .map(Unit::id)
                    .toList();
            return flagged.isEmpty()
                    ? Optional.empty()
                    : Optional.of("%d object(s) are flagged for review, as they may need more than %s shows: %s."
                            .formatted(flagged.size(), whatWasRead, ShortList.of(flagged, EXAMPLES)));
        }
    }

    /** What a name meant the last time, and to callers from where. */
    private record CachedResolution(Name callerContext, IntList units) {}

    private ReferenceLinker(
            NameResolver resolver,
            List<ReferenceTable> tables,
            ResolutionWarnings warnings,
            RowCounts rowCounts,
            ReadContext context) {
        this.resolver = resolver;
        this.tables = tables;
        this.defaultSchemas = new DefaultSchemas(resolver, tables, context.dialects());
        this.objects = List.copyOf(resolver.objects());
        this.warnings = warnings;
        this.rowCounts = rowCounts;
        this.context = context;
    }

    /**
     * Links declared objects.
     *
     * @param rowCounts told of each reference whether it was used
     */
    public static LinkedEstate link(
            List<Unit> objects, List<ReferenceTable> tables, RowCounts rowCounts, ReadContext context) {
        return link(objects, List.of(), tables, rowCounts, context);
    }

    /** Links declared objects, some of which have been renamed. */
    public static LinkedEstate link(
            List<Unit> objects,
            List<FormerName> formerNames,
            List<ReferenceTable> tables,
            RowCounts rowCounts,
            ReadContext context) {
        NameResolver resolver = new NameResolver(objects, context.dialects());
        formerNames.forEach(resolver::addFormerName);
        BuiltTables.addTo(resolver, tables);
        tables.stream().flatMap(ReferenceTable::distinctCallers).forEach(caller -> resolver.expect(caller.name()));
        return new ReferenceLinker(resolver, tables, new ResolutionWarnings(), rowCounts, context).link();
    }

    /**
     * Links references that come alone: their callers, and the targets that they prove, are the objects.
     *
     * @param exactCase whether the names are as a catalog stores them, so that another letter case is another object
     */
    public static LinkedEstate linkUndeclared(
            List<ReferenceTable> tables, boolean exactCase, RowCounts rowCounts, ReadContext context) {
        NameResolver resolver = new NameResolver(List.of(), context.dialects());
        ResolutionWarnings warnings = new ResolutionWarnings();
        new ImpliedObjects(resolver, exactCase, warnings).addFrom(tables);
        return new ReferenceLinker(resolver, tables, warnings, rowCounts, context).link();
    }

    /** As much of a caller's name as bears on what the target means. */
    static Name callerContext(NameReference target, Name caller) {
        Name name = target.name();
        if (!name.schema().isEmpty()
                && (caller.database().isEmpty() || !name.database().isEmpty())) {
            return NameResolver.NO_CALLER;
        }
        boolean inCallersSchema = name.schema().isEmpty() && !areDifferentDatabases(name.database(), caller.database());
        return Name.of(name.database().isEmpty() ? caller.database() : "", inCallersSchema ? caller.schema() : "", "");
    }

    static boolean areDifferentDatabases(String database, String other) {
        return !database.isEmpty()
                && !other.isEmpty()
                && !Identifiers.key(database).equals(Identifiers.key(other));
    }

    private LinkedEstate link() {
        checkLimits();
        tables.forEach(this::linkRows);
        linkBodies();
        linkCreators();
        return new LinkedEstate(build(), warnings.messages());
    }

    private void linkRows(ReferenceTable table) {
        IntList[] callersByMention = new IntList[table.mentions().size()];
        CachedResolution[] answers = new CachedResolution[callersByMention.length];
        for (int row = 0; row < table.size(); row++) {
            if (row % ROWS_PER_PROGRESS_REPORT == 0) {
                context.progress().accept(objects.size());
            }
            int mention = table.caller(row);
            if (mention >= 0 && callersByMention[mention] == null) {
                callersByMention[mention] = findCallers(table.mention(mention));
            }
            IntList fitting = mention < 0 ? IntList.of(~mention) : callersByMention[mention];
            if (fitting.getInt(0) < objects.size()) {
                rowCounts.countUsed();
            } else {
                boolean missing = unit(fitting.getInt(0)).exclusion() == Exclusion.MISSING;
                rowCounts.countSkipped(
                        missing ? SkipReason.UNKNOWN_CALLER : SkipReason.SYSTEM_CALLER, table.file(), table.line(row));
            }
            for (int at = 0; table.target(row) != ReferenceTable.NO_TARGET && at < fitting.size(); at++) {
                NameReference target = table.mention(table.target(row));
                Name callerContext =
                        callerContext(target, unit(fitting.getInt(at)).name());
                if (table.relations(row).isDynamic()) {
                    addDynamicNeeds(fitting.getInt(at), target, callerContext, table.relations(row));
                    continue;
                }
                CachedResolution answer = answers[table.target(row)];
                if (answer == null || !answer.callerContext.equals(callerContext)) {
                    answer = new CachedResolution(callerContext, findTargets(target, callerContext));
                    answers[table.target(row)] = answer;
                }
                addNeeds(fitting.getInt(at), fitting.size() > 1, answer.units, table.relations(row));
            }
        }
    }

    /** Code often tests whether a thing exists before it runs SQL on it, so an unknown name is a doubt, and isn't missing. */
    private void addDynamicNeeds(int caller, NameReference target, Name callerContext, Relations verbs) {
        IntList found = resolver.findNeeded(target, callerContext);
        found = found.isEmpty() ? defaultSchemas.find(target, callerContext) : found;
        if (found.isEmpty()
                && resolver.isMeantAsObject(target)
                && resolver.systemNames.exclusionOf(target.name()) == Exclusion.MISSING) {
            inDoubt.set(caller);
        }
        addNeeds(caller, false, found, verbs);
    }

    /** What uses a table that only routines create needs those routines, unless it is one of them or they are many. */
    private void linkCreators() {
        Map<Integer, Set<Integer>> creators = new TreeMap<>();
        int stated = callers.size();
        for (int edge = 0; edge < stated; edge++) {
            if (unit(targets.getInt(edge)).exclusion() == Exclusion.NOT_DEPLOYABLE
                    && BuiltTables.builds(relations.get(edge))) {
                creators.computeIfAbsent(targets.getInt(edge), first -> new TreeSet<>())
                        .add(callers.getInt(edge));
            }
        }
        creators.keySet()
                .forEach(table -> warnings.add(
                        ResolutionWarnings.Ambiguity.BUILT_BY_ROUTINE,
                        unit(table).name().qualified()));
        for (int edge = 0; edge < stated && !creators.isEmpty(); edge++) {
            int user = callers.getInt(edge);
            Set<Integer> routines = creators.getOrDefault(targets.getInt(edge), Set.of());
            if (routines.size() < DataFlow.MANY_WRITERS && !routines.contains(user)) {
                routines.forEach(routine -> addNeed(user, routine, Relations.CREATOR));
            }
        }
    }

    private void addNeeds(int caller, boolean callerInDoubt, IntList needed, Relations verbs) {
        for (int at = 0; at < needed.size(); at++) {
            int target = needed.getInt(at);
            boolean otherOverload = target == caller && needed.size() > 1;
            // Of a package named without its type, the body makes the calls; else packages that call each other loop.
            boolean bodysCall = callerInDoubt
                    && unit(caller).type().equals(ObjectType.PACKAGE)
                    && unit(target).type().isPackage();
            if (!otherOverload && !bodysCall) {
                addNeed(caller, target, verbs);
            }
        }
    }

    /** A body needs its specification, whether or not a row says so. */
    private void linkBodies() {
        for (int body = 0; body < objects.size(); body++) {
            if (unit(body).type().isBody()) {
                for (int candidate : resolver.findSameName(unit(body).name()).toIntArray()) {
                    if (unit(body).type().isBodyOf(unit(candidate).type())) {
                        addNeed(body, candidate, Relations.NONE);
                    }
                }
            }
        }
    }

    private void addNeed(int caller, int target, Relations verbs) {
        callers.add(caller);
        targets.add(target);
        relations.add(verbs);
        checkLimits();
    }

    private IntList findCallers(NameReference caller) {
        return orUnresolved(caller, resolver.find(caller, NameResolver.NO_CALLER));
    }

    private IntList findTargets(NameReference target, Name callerContext) {
        Name name = target.name();
        IntList found = resolver.findNeeded(target, callerContext);
        if (found.isEmpty()) {
            IntList withoutSchema = defaultSchemas.find(target, callerContext);
            if (!withoutSchema.isEmpty()) {
                boolean hasSchema =
                        !unit(withoutSchema.getInt(0)).name().schema().isEmpty();
                warnings.add(
                        hasSchema
                                ? ResolutionWarnings.Ambiguity.DEFAULT_DATABASE
                                : ResolutionWarnings.Ambiguity.UNKNOWN_SCHEMA,
                        name.qualified());
                return withoutSchema;
            }
        }
        if (found.isEmpty() && !resolver.isMeantAsObject(target)) {
            return found;
        }
        if (found.size() == 1
                && areDifferentDatabases(
                        callerContext.database(), unit(found.getInt(0)).name().database())) {
            warnings.add(ResolutionWarnings.Ambiguity.OTHER_DATABASE, describe(name, found));
        }
        if (found.isEmpty() && resolver.isOnlyInAnUnnamedDatabase(name)) {
            warnings.add(ResolutionWarnings.Ambiguity.UNKNOWN_DATABASE, name.qualified());
        }
        return orUnresolved(target, found);
    }

    private IntList orUnresolved(NameReference mention, IntList found) {
        if (found.size() > 1) {
            warnings.add(ResolutionWarnings.Ambiguity.SEVERAL, describe(mention.name(), found));
        }
        return found.isEmpty() ? IntList.of(objects.size() + unresolvedNumber(mention.name())) : found;
    }

    /** One stub stands for all spellings of a name, under the first of them in sort order. */
    private int unresolvedNumber(Name name) {
        Unit stub = Unit.of("", name, ObjectType.OTHER).excluded(resolver.systemNames.exclusionOf(name));
        int number = unresolvedOfKey.computeIfAbsent(
                Identifiers.mapParts(name, Identifiers::key), unused -> unresolved.size());
        if (number == unresolved.size()) {
            unresolved.add(stub);
        } else if (name.compareTo(unresolved.get(number).name()) < 0) {
            unresolved.set(number, stub);
        }
        return number;
    }

    private String describe(Name name, IntList found) {
        List<String> names = found.intStream()
                .mapToObj(object -> unit(object).name().qualified())
                .sorted()
                .toList();
        return "%s (%s)".formatted(name.qualified(), ShortList.of(names, 3));
    }

    private Estate build() {
        List<Unit> units = new ArrayList<>(objects);
        units.addAll(unresolved);
        String[] ids = UnitIds.assign(units);
        Digraph edgesOfUnit = Digraph.grouping(callers.toIntArray(), units.size());
        EstateBuilder estate = new EstateBuilder();
        for (int number = 0; number < ids.length; number++) {
            List<Need> needs = new ArrayList<>();
            for (int at = edgesOfUnit.firstEdge(number); at < edgesOfUnit.endEdge(number); at++) {
                int edge = edgesOfUnit.target(at);
                needs.add(new Need(ids[targets.getInt(edge)], relations.get(edge)));
            }
            Unit unit = units.get(number).withId(ids[number]);
            if (inDoubt.get(number)) {
                Definition text = unit.definition();
                List<String> doubts = Stream.concat(
                                text.doubts().stream(), Stream.of(ScanDoubt.UNKNOWN_DYNAMIC_NAME.sentence))
                        .toList();
                unit = unit.definedBy(unit.fileName(), new Definition(text.line(), text.sql(), doubts));
            }
            estate.add(unit.name().isTemporary() ? unit.excluded(Exclusion.TEMP_TABLE) : unit, needs, unit.fileName());
        }
        return estate.build();
    }

    private void checkLimits() {
        context.limits().check(objects.size() + unresolved.size(), callers.size());
    }

    private Unit unit(int number) {
        return number < objects.size() ? objects.get(number) : unresolved.get(number - objects.size());
    }
}

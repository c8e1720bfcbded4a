package io.waveplan.intake.names;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.Need;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.intake.Excerpt;
import io.waveplan.intake.ReadContext;
import io.waveplan.intake.RowLedger;
import io.waveplan.intake.Skip;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Makes an estate from objects and the references between their names, in time linear in both. */
public final class Linker {
    private static final int ROWS_PER_PROGRESS_REPORT = 1 << 16;

    private final ReadContext context;
    private final RowLedger ledger;
    private final Resolver resolver;
    private final List<References> tables;
    private final DefaultSchemas defaultSchemas;
    private final List<Unit> objects;
    private final Findings findings;

    /** The names that no object has. They are numbered after the objects. */
    private final List<Unit> strangers = new ArrayList<>();

    private final Object2IntOpenHashMap<Name> strangerOfKey = new Object2IntOpenHashMap<>();
    private final IntArrayList callers = new IntArrayList();
    private final IntArrayList targets = new IntArrayList();
    private final List<Relations> relations = new ArrayList<>();

    /** An estate, and the matches in it that deserve a look. */
    public record Linked(Estate estate, List<String> warnings) {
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
                            .formatted(flagged.size(), whatWasRead, Excerpt.of(flagged, EXAMPLES)));
        }
    }

    /** What a name meant the last time, and to callers from where. */
    private record Answer(Name home, IntList units) {}

    private Linker(
            Resolver resolver, List<References> tables, Findings findings, RowLedger ledger, ReadContext context) {
        this.resolver = resolver;
        this.tables = tables;
        this.defaultSchemas = new DefaultSchemas(resolver, tables);
        this.objects = List.copyOf(resolver.objects());
        this.findings = findings;
        this.ledger = ledger;
        this.context = context;
    }

    /**
     * Links declared objects.
     *
     * @param ledger told of each reference whether it was used
     */
    public static Linked link(List<Unit> objects, List<References> tables, RowLedger ledger, ReadContext context) {
        Resolver resolver = new Resolver(objects);
        tables.stream().flatMap(References::distinctCallers).forEach(caller -> resolver.expect(caller.name()));
        return new Linker(resolver, tables, new Findings(), ledger, context).link();
    }

    /**
     * Links references that come alone: their callers, and the targets that they prove, are the objects.
     *
     * @param exactCase whether the names are as a catalog stores them, so that another letter case is another object
     */
    public static Linked linkAlone(List<References> tables, boolean exactCase, RowLedger ledger, ReadContext context) {
        Resolver resolver = new Resolver(List.of());
        Findings findings = new Findings();
        new ImpliedObjects(resolver, exactCase, findings).addFrom(tables);
        return new Linker(resolver, tables, findings, ledger, context).link();
    }

    /** As much of a caller's name as bears on what the target means. */
    static Name homeFor(Mention target, Name caller) {
        Name name = target.name();
        if (!name.schema().isEmpty()
                && (caller.database().isEmpty() || !name.database().isEmpty())) {
            return Resolver.NOWHERE;
        }
        boolean inCallersSchema = name.schema().isEmpty() && !areApart(name.database(), caller.database());
        return Name.of(name.database().isEmpty() ? caller.database() : "", inCallersSchema ? caller.schema() : "", "");
    }

    static boolean areApart(String database, String other) {
        return !database.isEmpty()
                && !other.isEmpty()
                && !Spelling.key(database).equals(Spelling.key(other));
    }

    private Linked link() {
        checkLimits();
        tables.forEach(this::linkRows);
        linkBodies();
        return new Linked(build(), findings.warnings());
    }

    private void linkRows(References table) {
        IntList[] callersByMention = new IntList[table.mentions().size()];
        Answer[] answers = new Answer[callersByMention.length];
        for (int row = 0; row < table.size(); row++) {
            if (row % ROWS_PER_PROGRESS_REPORT == 0) {
                context.progress().accept(objectCount());
            }
            int mention = table.caller(row);
            if (mention >= 0 && callersByMention[mention] == null) {
                callersByMention[mention] = findCallers(table.mention(mention));
            }
            IntList fitting = mention < 0 ? IntList.of(~mention) : callersByMention[mention];
            if (fitting.getInt(0) < objectCount()) {
                ledger.use();
            } else {
                boolean missing = unit(fitting.getInt(0)).exclusion() == Exclusion.MISSING;
                ledger.report(missing ? Skip.UNKNOWN_CALLER : Skip.SYSTEM_CALLER, table.file(), table.line(row));
            }
            for (int at = 0; table.target(row) != References.NO_TARGET && at < fitting.size(); at++) {
                Mention target = table.mention(table.target(row));
                Name home = homeFor(target, unit(fitting.getInt(at)).name());
                Answer answer = answers[table.target(row)];
                if (answer == null || !answer.home.equals(home)) {
                    answer = new Answer(home, findTargets(target, home));
                    answers[table.target(row)] = answer;
                }
                addNeeds(fitting.getInt(at), fitting.size() > 1, answer.units, table.relations(row));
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
        for (int body = 0; body < objectCount(); body++) {
            if (unit(body).type().isBody()) {
                for (int namesake : resolver.findNamesakes(unit(body).name()).toIntArray()) {
                    if (unit(body).type().isBodyOf(unit(namesake).type())) {
                        addNeed(body, namesake, Relations.NONE);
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

    private IntList findCallers(Mention caller) {
        return orStranger(caller, resolver.find(caller, Resolver.NOWHERE));
    }

    private IntList findTargets(Mention target, Name home) {
        Name name = target.name();
        IntList found = resolver.findNeeded(target, home);
        if (found.isEmpty()) {
            IntList ownerless = defaultSchemas.find(target, home);
            if (!ownerless.isEmpty()) {
                findings.note(Findings.Kind.UNKNOWN_SCHEMA, name::qualified);
                return ownerless;
            }
        }
        if (found.isEmpty() && !resolver.isMeantAsObject(target)) {
            return found;
        }
        if (found.size() == 1
                && areApart(home.database(), unit(found.getInt(0)).name().database())) {
            findings.note(Findings.Kind.OTHER_DATABASE, () -> describe(name, found));
        }
        if (found.isEmpty() && resolver.isOnlyInAnUnnamedDatabase(name)) {
            findings.note(Findings.Kind.UNKNOWN_DATABASE, name::qualified);
        }
        return orStranger(target, found);
    }

    private IntList orStranger(Mention mention, IntList found) {
        if (found.size() > 1) {
            findings.note(Findings.Kind.SEVERAL, () -> describe(mention.name(), found));
        }
        return found.isEmpty() ? IntList.of(objectCount() + stranger(mention.name())) : found;
    }

    /** One stub stands for all spellings of a name, under the first of them in sort order. */
    private int stranger(Name name) {
        Unit stub = Unit.of("", name, ObjectType.OTHER).excluded(SystemNames.exclusionOf(name));
        int number = strangerOfKey.computeIfAbsent(Spelling.map(name, Spelling::key), unused -> strangers.size());
        if (number == strangers.size()) {
            strangers.add(stub);
        } else if (name.compareTo(strangers.get(number).name()) < 0) {
            strangers.set(number, stub);
        }
        return number;
    }

    private String describe(Name name, IntList found) {
        List<String> names = found.intStream()
                .mapToObj(object -> unit(object).name().qualified())
                .sorted()
                .toList();
        return "%s (%s)".formatted(name.qualified(), Excerpt.of(names, 3));
    }

    private Estate build() {
        List<Unit> units = new ArrayList<>(objects);
        units.addAll(strangers);
        String[] ids = Ids.of(units);
        // Each unit's edges as a linked list, which spares a list object a unit.
        int[] lastEdge = new int[units.size()];
        int[] edgeBefore = new int[callers.size()];
        Arrays.fill(lastEdge, -1);
        for (int edge = 0; edge < edgeBefore.length; edge++) {
            edgeBefore[edge] = lastEdge[callers.getInt(edge)];
            lastEdge[callers.getInt(edge)] = edge;
        }
        EstateBuilder estate = new EstateBuilder();
        for (int number = 0; number < ids.length; number++) {
            List<Need> needs = new ArrayList<>();
            for (int edge = lastEdge[number]; edge >= 0; edge = edgeBefore[edge]) {
                needs.add(new Need(ids[targets.getInt(edge)], relations.get(edge)));
            }
            Unit unit = units.get(number).withId(ids[number]);
            estate.add(unit.name().isTemporary() ? unit.excluded(Exclusion.TEMP_TABLE) : unit, needs, unit.fileName());
        }
        return estate.build();
    }

    private void checkLimits() {
        context.limits().check(objectCount() + strangers.size(), callers.size());
    }

    private int objectCount() {
        return objects.size();
    }

    private Unit unit(int number) {
        return number < objectCount() ? objects.get(number) : strangers.get(number - objectCount());
    }
}

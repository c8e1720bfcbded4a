package io.waveplan.intake.names;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Adds the objects that references prove, where nothing declares any. One object in two spellings stays one. */
final class ImpliedObjects {
    /** The fullest mention of an object comes first and gives it its name, whatever the order of the rows. */
    private static final Comparator<Mention> FULLEST_FIRST = Comparator.<Mention, Boolean>comparing(
                    mention -> mention.name().database().isEmpty())
            .thenComparing(mention -> mention.name().schema().isEmpty())
            .thenComparing(mention -> !mention.name().simple().endsWith(")"))
            .thenComparing(mention -> mention.type() == null)
            .thenComparing(Mention::name)
            .thenComparing(mention -> typeOf(mention).category());

    private final Resolver resolver;
    private final boolean exactCase;
    private final Findings findings;

    private final Set<Mention> callers = new HashSet<>();

    private record Use(Mention target, Name callersHome) {}

    /**
     * Prepares to add to a resolver.
     *
     * @param exactCase whether the names are as a catalog stores them, so that another letter case is another object
     */
    ImpliedObjects(Resolver resolver, boolean exactCase, Findings findings) {
        this.resolver = resolver;
        this.exactCase = exactCase;
        this.findings = findings;
    }

    void addFrom(List<References> tables) {
        tables.stream()
                .flatMap(References::distinctCallers)
                .sorted(FULLEST_FIRST)
                .forEach(this::addCaller);
        Set<Use> uses = new LinkedHashSet<>();
        tables.forEach(table -> collectUses(table, uses));
        // Only those that no caller answers can add an object, and only their order matters.
        uses.stream()
                .filter(use -> !isSettled(use))
                .sorted(Comparator.comparing(Use::target, FULLEST_FIRST).thenComparing(Use::callersHome))
                .forEachOrdered(this::addTarget);
    }

    private static void collectUses(References table, Set<Use> uses) {
        Name[] lastHomes = new Name[table.mentions().size()];
        for (int row = 0; row < table.size(); row++) {
            int target = table.target(row);
            if (target != References.NO_TARGET && table.mention(target).provesObject()) {
                Name home = Linker.homeFor(
                        table.mention(target), table.mention(table.caller(row)).name());
                if (!home.equals(lastHomes[target])) {
                    lastHomes[target] = home;
                    uses.add(new Use(table.mention(target), home));
                }
            }
        }
    }

    private boolean isSettled(Use use) {
        return callers.contains(Mention.of(use.target.name(), use.target.type()));
    }

    private void addCaller(Mention caller) {
        callers.add(caller);
        addUnlessAmong(resolver.findNamesakes(caller.name()), caller, caller.name());
    }

    private void addTarget(Use use) {
        Name name = use.target.name();
        String database = name.database().isEmpty() ? use.callersHome.database() : name.database();
        IntList found = resolver.find(use.target, use.callersHome);
        // A type says that the object exists where the name points, so a namesake in another database is another.
        IntList near = new IntArrayList(found);
        near.removeIf(object -> use.target.type() != null
                && Linker.areApart(
                        database, resolver.objects().get(object).name().database()));
        if (found.isEmpty() && resolver.isOnlyInAnUnnamedDatabase(name)) {
            findings.note(Findings.Kind.UNKNOWN_DATABASE, name::qualified);
        }
        addUnlessAmong(near, use.target, Name.of(database, name.schema(), name.simple()));
    }

    private void addUnlessAmong(IntList found, Mention mention, Name name) {
        if (SystemNames.exclusionOf(name) != Exclusion.MISSING) {
            return;
        }
        for (int at = 0; at < found.size(); at++) {
            Unit known = resolver.objects().get(found.getInt(at));
            if (isSame(known, mention)) {
                return;
            }
        }
        resolver.add(Unit.of("", name, typeOf(mention)));
    }

    private boolean isSame(Unit known, Mention mention) {
        if (mention.type() != null
                && !known.type().equals(ObjectType.OTHER)
                && !known.type().answersTo(mention.type())) {
            return false;
        }
        String one = Spelling.stem(known.name().simple());
        String other = Spelling.stem(mention.name().simple());
        if (!differInCase(one, other)
                && !differInCase(known.name().schema(), mention.name().schema())) {
            return true;
        }
        if (exactCase || one.startsWith("\"") || other.startsWith("\"")) {
            return false;
        }
        findings.note(
                Findings.Kind.SPELLINGS,
                () -> mention.name().qualified() + " is " + known.name().qualified());
        return true;
    }

    private static boolean differInCase(String one, String other) {
        return !one.equals(other)
                && Spelling.bare(one).equalsIgnoreCase(Spelling.bare(other))
                && !Spelling.bare(one).equals(Spelling.bare(other));
    }

    private static ObjectType typeOf(Mention mention) {
        return requireNonNullElse(mention.type(), ObjectType.OTHER);
    }
}

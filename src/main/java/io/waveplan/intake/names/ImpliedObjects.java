package io.waveplan.intake.names;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.sql.names.Identifiers;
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
    private static final Comparator<NameReference> FULLEST_FIRST = Comparator.<NameReference, Boolean>comparing(
                    mention -> mention.name().database().isEmpty())
            .thenComparing(mention -> mention.name().schema().isEmpty())
            .thenComparing(mention -> !mention.name().simple().endsWith(")"))
            .thenComparing(mention -> mention.type() == null)
            .thenComparing(NameReference::name)
            .thenComparing(mention -> typeOf(mention).category());

    private final NameResolver resolver;
    private final boolean exactCase;
    private final ResolutionWarnings warnings;

    private final Set<NameReference> callers = new HashSet<>();

    private record TargetReference(NameReference target, Name callerContext) {}

    /**
     * Prepares to add to a resolver.
     *
     * @param exactCase whether the names are as a catalog stores them, so that another letter case is another object
     */
    ImpliedObjects(NameResolver resolver, boolean exactCase, ResolutionWarnings warnings) {
        this.resolver = resolver;
        this.exactCase = exactCase;
        this.warnings = warnings;
    }

    void addFrom(List<ReferenceTable> tables) {
        tables.stream()
                .flatMap(ReferenceTable::distinctCallers)
                .sorted(FULLEST_FIRST)
                .forEach(this::addCaller);
        Set<TargetReference> uses = new LinkedHashSet<>();
        tables.forEach(table -> collectUses(table, uses));
        // Only those that no caller answers can add an object, and only their order matters.
        uses.stream()
                .filter(use -> !isKnownAsCaller(use))
                .sorted(Comparator.comparing(TargetReference::target, FULLEST_FIRST)
                        .thenComparing(TargetReference::callerContext))
                .forEachOrdered(this::addTarget);
    }

    private static void collectUses(ReferenceTable table, Set<TargetReference> uses) {
        Name[] lastContexts = new Name[table.mentions().size()];
        for (int row = 0; row < table.size(); row++) {
            int target = table.target(row);
            if (target != ReferenceTable.NO_TARGET && table.mention(target).provesObject()) {
                Name callerContext = ReferenceLinker.callerContext(
                        table.mention(target), table.mention(table.caller(row)).name());
                if (!callerContext.equals(lastContexts[target])) {
                    lastContexts[target] = callerContext;
                    uses.add(new TargetReference(table.mention(target), callerContext));
                }
            }
        }
    }

    private boolean isKnownAsCaller(TargetReference use) {
        return callers.contains(NameReference.of(use.target.name(), use.target.type()));
    }

    private void addCaller(NameReference caller) {
        callers.add(caller);
        addUnlessAmong(resolver.findSameName(caller.name()), caller, caller.name());
    }

    private void addTarget(TargetReference use) {
        Name name = use.target.name();
        String database = name.database().isEmpty() ? use.callerContext.database() : name.database();
        IntList found = resolver.find(use.target, use.callerContext);
        // A type says that the object exists where the name points, so a namesake in another database is another.
        IntList near = new IntArrayList(found);
        near.removeIf(object -> use.target.type() != null
                && ReferenceLinker.areDifferentDatabases(
                        database, resolver.objects().get(object).name().database()));
        if (found.isEmpty() && resolver.isOnlyInAnUnnamedDatabase(name)) {
            warnings.add(ResolutionWarnings.Ambiguity.UNKNOWN_DATABASE, name.qualified());
        }
        addUnlessAmong(near, use.target, Name.of(database, name.schema(), name.simple()));
    }

    private void addUnlessAmong(IntList found, NameReference mention, Name name) {
        if (resolver.systemNames.exclusionOf(name) != Exclusion.MISSING) {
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

    private boolean isSame(Unit known, NameReference mention) {
        if (mention.type() != null
                && !known.type().equals(ObjectType.OTHER)
                && !known.type().matches(mention.type())) {
            return false;
        }
        String one = Identifiers.withoutSignature(known.name().simple());
        String other = Identifiers.withoutSignature(mention.name().simple());
        if (!differInCase(one, other)
                && !differInCase(known.name().schema(), mention.name().schema())) {
            return true;
        }
        if (exactCase || one.startsWith("\"") || other.startsWith("\"")) {
            return false;
        }
        warnings.add(
                ResolutionWarnings.Ambiguity.SPELLINGS,
                mention.name().qualified() + " is " + known.name().qualified());
        return true;
    }

    private static boolean differInCase(String one, String other) {
        return !one.equals(other)
                && Identifiers.unquote(one).equalsIgnoreCase(Identifiers.unquote(other))
                && !Identifiers.unquote(one).equals(Identifiers.unquote(other));
    }

    private static ObjectType typeOf(NameReference mention) {
        return requireNonNullElse(mention.type(), ObjectType.OTHER);
    }
}

package io.waveplan.intake.names;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Phase;
import io.waveplan.estate.Unit;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.names.NameUsage;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects that a name means. It searches outward from the caller as a database would, and stops at the first
 * place that holds the name; there the type, the signature and the spelling choose among several.
 */
public final class NameResolver {
    /** The caller of a name that stands by itself. */
    public static final Name NO_CALLER = Name.of("");

    static final List<String> DEFAULT_SCHEMAS = List.of("", "dbo", "public", "default");
    private static final Set<ObjectType> NEVER_NAMED_BY_CODE = Stream.of(
                    "index", "trigger", "constraint", "policy", "rule", "statistics")
            .map(ObjectType::of)
            .collect(Collectors.toUnmodifiableSet());

    private static final ObjectType MATERIALIZED_VIEW = ObjectType.of("materializedView");

    final SystemNames systemNames;
    private final List<Unit> objects = new ArrayList<>();
    private final List<Unit> view = Collections.unmodifiableList(objects);
    private final NameIndex index = new NameIndex();
    private final Set<String> databases = new HashSet<>();
    private final Set<String> namesOfDefaultDatabase = new HashSet<>();
    private final IntList ownersOfFormerNames = new IntArrayList();
    private @Nullable NameResolver formerNames;

    /** Takes the objects, which its answers number from 0. */
    public NameResolver(List<Unit> declared) {
        this(declared, Set.of());
    }

    /** Also takes the dialects whose built-in names count; none for those of all. */
    NameResolver(List<Unit> declared, Set<SqlDialect> dialects) {
        this.systemNames = SystemNames.of(dialects);
        declared.forEach(this::add);
        List<Unit> created = declared.stream()
                .filter(unit -> unit.type().equals(ObjectType.DATABASE))
                .toList();
        if (created.size() == 1) {
            namesOfDefaultDatabase.add(Identifiers.key(created.get(0).name().simple()));
        }
    }

    public void add(Unit unit) {
        objects.add(unit);
        index.add(unit.name());
        databases.add(Identifiers.key(unit.name().database()));
    }

    /** Lets SQL text find an object by another name, where no object is listed under that. */
    public void addFormerName(FormerName former) {
        if (formerNames == null) {
            formerNames = new NameResolver(List.of());
        }
        formerNames.add(Unit.of("", former.name(), objects.get(former.object()).type()));
        ownersOfFormerNames.add(former.object());
    }

    public List<Unit> objects() {
        return view;
    }

    /** Notes a name that has to be one of the objects. If none names its database, that is the default database. */
    public void expect(Name own) {
        String database = Identifiers.key(own.database());
        if (!databases.contains(database)) {
            namesOfDefaultDatabase.add(database);
        }
    }

    /** What a caller needs when it uses the name. That is the specification of a package, not its body. */
    IntList findNeeded(NameReference mention, Name caller) {
        IntList found = find(mention, caller);
        if (mention.usage() == null
                && !found.isEmpty()
                && keep(found, NameResolver::canBeNamedByCode).isEmpty()
                && !isNamedAsSuch(mention)) {
            // Triggers and indexes have names of their own, so one nearby doesn't hide a table further out.
            IntList further = search(
                    mention,
                    caller,
                    unit -> canBeNamedByCode(unit) && !unit.type().isContainer());
            found = further.isEmpty() ? found : further;
        }
        return prefer(prefer(found, unit -> !unit.type().isBody()), NameResolver::canBeNamedByCode);
    }

    /** Every object that fits the name equally well. */
    public IntList find(NameReference mention, Name caller) {
        NameUsage usage = mention.usage();
        if (usage != null) {
            IntList listed = findUsed(mention, usage, caller);
            if (formerNames == null) {
                return listed;
            }
            IntList former = formerNames.findUsed(mention, usage, caller);
            boolean nearer = !former.isEmpty()
                    && (listed.isEmpty()
                            || distance(formerNames.objects.get(former.getInt(0)), mention, caller)
                                    < distance(objects.get(listed.getInt(0)), mention, caller));
            // Of several that have had the name, the last to get it may be any, so all are needed.
            return nearer
                    ? IntArrayList.toList(
                            former.intStream().map(ownersOfFormerNames::getInt).distinct())
                    : listed;
        }
        Name name = mention.name();
        boolean container = mention.type() != null && mention.type().isContainer();
        IntList found = search(mention, caller, unit -> unit.type().isContainer() == container);
        if (found.isEmpty() && !name.schema().isEmpty()) {
            // In pkg.member and schema.pkg.member, what looks like the schema is a package.
            NameReference owner = NameReference.of(Name.of("", name.database(), name.schema()), null);
            found = search(owner, caller, unit -> unit.type().isPackage());
        }
        if (found.isEmpty() && mention.type() == null && name.database().isEmpty()) {
            NameReference holder = NameReference.of(Name.of(name.schema(), "", name.simple()), null);
            found = search(holder, caller, unit -> unit.type().isContainer());
        }
        return found;
    }

    private IntList findUsed(NameReference mention, NameUsage usage, Name caller) {
        Name name = mention.name();
        NameRole role = usage.role();
        IntList found = search(mention, caller, unit -> role.prefers(unit.type()));
        if (found.isEmpty()) {
            found = search(mention, caller, unit -> role.allows(unit.type()));
        }
        if (found.isEmpty() && !name.schema().isEmpty()) {
            NameReference owner = NameReference.used(Name.of("", name.database(), name.schema()), usage);
            found = search(owner, caller, unit -> role.mayBeMemberOf(unit.type()));
        }
        // A synonym beside an object of its name is for another user.
        found = prefer(found, unit -> !unit.type().equals(ObjectType.SYNONYM));
        // A view on a prebuilt table has that table's name, and needs it.
        return prefer(found, unit -> role == NameRole.RELATION && unit.type().equals(MATERIALIZED_VIEW));
    }

    /** How many of the schemas that are searched come before an object's. */
    private static int distance(Unit found, NameReference mention, Name caller) {
        int place =
                schemasFor(mention, caller).indexOf(Identifiers.key(found.name().schema()));
        return place < 0 ? Integer.MAX_VALUE : place;
    }

    boolean hasSchema(String key) {
        return index.hasSchema(key);
    }

    /**
     * Whether a name that no object has was meant for one. A function or type may be built in, but not in a schema of
     * the estate, except for the one into which PostgreSQL puts its extensions.
     */
    boolean isMeantAsObject(NameReference mention) {
        NameUsage usage = mention.usage();
        if (usage == null || usage.certain()) {
            return true;
        }
        String schema = Identifiers.key(mention.name().schema());
        return (usage.role() == NameRole.ROUTINE || usage.role() == NameRole.TYPE)
                && !schema.isEmpty()
                && !schema.equals("public")
                && index.hasSchema(schema);
    }

    /** The objects of this very name, however it is spelled; an absent schema or database is the default one. */
    IntList findSameName(Name name) {
        String schema = Identifiers.key(name.schema());
        String stem = Identifiers.key(Identifiers.withoutSignature(name.simple()));
        IntList found = new IntArrayList();
        for (String database : databasesFor(name, NO_CALLER)) {
            for (String each : schema.isEmpty() ? DEFAULT_SCHEMAS : schemasFor(name, NO_CALLER)) {
                found.addAll(index.find(database, each, stem));
            }
        }
        return keep(found, unit -> Identifiers.signature(unit.name()).equals(Identifiers.signature(name)));
    }

    /** Whether a name that wasn't found would be, if its database were the default one. */
    boolean isOnlyInAnUnnamedDatabase(Name name) {
        return !name.database().isEmpty()
                && !findSameName(Name.of("", name.schema(), name.simple())).isEmpty();
    }

    private IntList search(NameReference mention, Name caller, Predicate<Unit> wanted) {
        Name name = mention.name();
        String stem = Identifiers.key(Identifiers.withoutSignature(name.simple()));
        // Most names in SQL text are columns or built-in functions, which no object has anywhere.
        if (!index.hasStem(stem)) {
            return IntList.of();
        }
        List<String> schemas = schemasFor(mention, caller);
        List<String> near = databasesFor(name, caller);
        for (String database : near) {
            for (String schema : schemas) {
                IntList found = choose(index.find(database, schema, stem), mention, wanted);
                if (!found.isEmpty()) {
                    return found;
                }
            }
        }
        if (systemNames.isAlwaysInScope(mention)) {
            return IntList.of();
        }
        IntList found = IntList.of();
        for (int at = 0; found.isEmpty() && name.schema().isEmpty() && at < near.size(); at++) {
            found = choose(index.find(near.get(at), null, stem), mention, wanted);
        }
        if (name.database().isEmpty()) {
            for (int at = 0; found.isEmpty() && at < schemas.size(); at++) {
                found = choose(index.find(null, schemas.get(at), stem), mention, wanted);
            }
            if (found.isEmpty() && name.schema().isEmpty()) {
                found = choose(index.find(null, null, stem), mention, wanted);
            }
        }
        return found;
    }

    private List<String> databasesFor(Name name, Name caller) {
        boolean given = !name.database().isEmpty();
        String database = Identifiers.key(given ? name.database() : caller.database());
        if (database.isEmpty()) {
            return List.of("");
        }
        return !given || namesOfDefaultDatabase.contains(database) ? List.of(database, "") : List.of(database);
    }

    private static List<String> schemasFor(NameReference mention, Name caller) {
        List<String> usual = schemasFor(mention.name(), caller);
        NameUsage usage = mention.usage();
        return usage == null
                        || usage.searchPath().isEmpty()
                        || !mention.name().schema().isEmpty()
                ? usual
                : Stream.concat(usage.searchPath().stream().map(Identifiers::key), usual.stream())
                        .toList();
    }

    private static List<String> schemasFor(Name name, Name caller) {
        if (name.schema().isEmpty()) {
            return Stream.concat(Stream.of(Identifiers.key(caller.schema())), DEFAULT_SCHEMAS.stream())
                    .toList();
        }
        String schema = Identifiers.key(name.schema());
        return DEFAULT_SCHEMAS.contains(schema) ? List.of(schema, "") : List.of(schema);
    }

    private IntList choose(IntList sameName, NameReference mention, Predicate<Unit> wanted) {
        if (sameName.isEmpty()) {
            return sameName;
        }
        Name name = mention.name();
        String signature = Identifiers.signature(name);
        Predicate<Unit> sameSignature =
                unit -> Identifiers.signature(unit.name()).equals(signature);
        // Only routines have overloads: the table "Sales (old)" isn't a kind of "Sales".
        IntList found = keep(sameName, unit -> wanted.test(unit) && (isRoutine(unit) || sameSignature.test(unit)));
        if (found.size() < 2) {
            return found;
        }
        found = prefer(found, unit -> mention.type() != null && unit.type().matches(mention.type()));
        found = prefer(found, unit -> isSpelledAlike(name, unit.name(), UnaryOperator.identity()));
        found = prefer(found, unit -> isSpelledAlike(name, unit.name(), Identifiers::unquote));
        return prefer(found, sameSignature);
    }

    private static boolean canBeNamedByCode(Unit unit) {
        return !NEVER_NAMED_BY_CODE.contains(unit.type());
    }

    private static boolean isNamedAsSuch(NameReference mention) {
        return mention.type() != null && NEVER_NAMED_BY_CODE.contains(mention.type());
    }

    private static boolean isRoutine(Unit unit) {
        if (unit.type().equals(ObjectType.OTHER)) {
            return !unit.name().simple().contains(" (");
        }
        return unit.type().phase() == Phase.FUNCTION || unit.type().phase() == Phase.PROCEDURE;
    }

    /** Whether the parts that a reference gives are those of an object. */
    private static boolean isSpelledAlike(Name given, Name object, UnaryOperator<String> form) {
        Name left = Identifiers.mapParts(given, form);
        Name right = Identifiers.mapParts(object, form);
        return Identifiers.withoutSignature(left.simple()).equals(Identifiers.withoutSignature(right.simple()))
                && (left.schema().isEmpty() || left.schema().equals(right.schema()))
                && (left.database().isEmpty() || left.database().equals(right.database()));
    }

    /** Those that pass the test, or all if none does. */
    private IntList prefer(IntList found, Predicate<Unit> test) {
        IntList better = found.size() < 2 ? found : keep(found, test);
        return better.isEmpty() ? found : better;
    }

    private IntList keep(IntList found, Predicate<Unit> test) {
        IntList kept = new IntArrayList(found.size());
        for (int at = 0; at < found.size(); at++) {
            if (test.test(objects.get(found.getInt(at)))) {
                kept.add(found.getInt(at));
            }
        }
        return kept;
    }
}

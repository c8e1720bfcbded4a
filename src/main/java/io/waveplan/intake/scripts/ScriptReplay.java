package io.waveplan.intake.scripts;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Phase;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.intake.names.FormerName;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.NameResolver;
import io.waveplan.intake.scripts.ParsedScript.ObjectKey;
import io.waveplan.intake.scripts.ParsedScript.ScriptAlter;
import io.waveplan.intake.scripts.ParsedScript.ScriptCreate;
import io.waveplan.intake.scripts.ParsedScript.ScriptDrop;
import io.waveplan.intake.scripts.ParsedScript.ScriptStatement;
import io.waveplan.sql.ddl.AlterStatement.AlterEffect;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.references.ReferenceVerb;
import io.waveplan.sql.references.SqlReference;
import io.waveplan.sql.statements.ObjectKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replays the statements of all scripts in the order of their files, to find the objects that exist at the end. */
final class ScriptReplay {
    /** pg_dump gives a view's defaults and a materialized view's settings by ALTER TABLE. */
    private static final Set<Phase> ALTERED_AS_TABLES = Set.of(Phase.TABLE, Phase.VIEW);

    /** By the names that they have at the current step, and in the end by those that they are listed under. */
    private final Map<ObjectKey, Map<String, ReplayedObject>> variants = new LinkedHashMap<>();

    private final List<UnmatchedAlter> unmatchedAlters = new ArrayList<>();
    private final Map<Name, List<ReplayedObject>> attachedByTable = new HashMap<>();
    /** By their steps. */
    private final Map<Integer, ScriptSetting> settings = new LinkedHashMap<>();

    private final Map<Integer, ScriptRename> unmatchedRenames = new LinkedHashMap<>();

    private final Set<ReplayedObject> renamed = new LinkedHashSet<>();

    /** The last object that each name was taken from by a renaming. */
    private final Map<ObjectKey, ReplayedObject> formerHolders = new HashMap<>();

    /** The objects that are, or once were, in each database and schema. It is made when the first of these is renamed. */
    private @Nullable Map<String, Set<ReplayedObject>> members;

    private final Overloads overloads;
    private int step;

    final SortedSet<String> definedTwice = new TreeSet<>();
    final SortedSet<String> dropped = new TreeSet<>();
    final ImplicitNames implicitNames;

    /** The ALTER statements that match no object, or several. */
    final List<ScriptAlter> unresolvedAlters = new ArrayList<>();

    /** An ALTER that doesn't follow a CREATE of that very name. */
    private record UnmatchedAlter(ScriptAlter statement, int step) {}

    /** Takes the scripts in the order in which they run. */
    ScriptReplay(List<ParsedScript> scripts) {
        overloads = new Overloads(scripts);
        for (ParsedScript script : scripts) {
            script.statements().forEach(this::apply);
        }
        listRenamed();
        implicitNames = new ImplicitNames(
                scripts, all().filter(object -> !object.isDroppedByMigration()).map(ScriptReplay::nameOf));
        settings.forEach(this::place);
        resolveUnmatchedAlters();
        removeDropped();
    }

    /** The objects, in groups that share a name and type. */
    Stream<Collection<ReplayedObject>> objectsByName() {
        return variants.values().stream().map(Map::values);
    }

    private Stream<ReplayedObject> all() {
        return objectsByName().flatMap(Collection::stream);
    }

    private void apply(ScriptStatement written) {
        step++;
        ScriptStatement statement = overloads.resolve(written);
        if (statement instanceof ScriptCreate created) {
            create(underFreeName(created), written);
        } else if (statement instanceof ScriptAlter altered) {
            alter(altered);
        } else if (statement instanceof ScriptSetting setting) {
            holdSetting(setting);
        } else if (statement instanceof ScriptRename rename) {
            rename(rename);
        } else if (statement instanceof ScriptDrop drop) {
            drop(drop);
        }
    }

    /** The server numbers an index without a name, if an earlier one has taken that. */
    private ScriptCreate underFreeName(ScriptCreate created) {
        UnnamedIndex index = isTaken(created) ? UnnamedIndex.of(created).orElse(null) : null;
        ScriptCreate free = created;
        for (int number = 1; index != null && isTaken(free); number++) {
            free = index.named(number);
        }
        return free;
    }

    /** Files of no known order may merely repeat each other. */
    private boolean isTaken(ScriptCreate created) {
        ReplayedObject holder = variants.getOrDefault(created.key(), Map.of()).get(created.variant());
        return holder != null
                && holder.dropped == null
                && (holder.precedes(created.unit().fileName(), step)
                        || !sqlOf(holder).equals(created.unit().definition().sql()));
    }

    private void create(ScriptCreate created, ScriptStatement written) {
        ReplayedObject later = new ReplayedObject(created, written, step);
        if (created.key().type().phase() == Phase.VIEW) {
            removeStandIn(later);
        }
        Map<String, ReplayedObject> sameName = variants.computeIfAbsent(created.key(), first -> new LinkedHashMap<>(2));
        ReplayedObject earlier = sameName.get(created.variant());
        if (earlier != null) {
            boolean follows = earlier.precedes(later.file(), step);
            if (follows && created.ifNotExists() && earlier.dropped == null) {
                return;
            }
            boolean replaces = follows || created.unit().type().isContainer();
            later.supersede(earlier, replaces);
            if (!replaces && !sqlOf(earlier).equals(sqlOf(later))) {
                definedTwice.add(nameOf(later).qualified());
            }
        }
        put(later);
        if (created.table() != null) {
            attachedByTable
                    .computeIfAbsent(created.table(), first -> new ArrayList<>())
                    .add(later);
        }
    }

    /** A dump may make a table in a view's place, for other views to rest on, and drop it just before it makes the view. */
    private void removeStandIn(ReplayedObject view) {
        ObjectKey key = ObjectKey.of(view.name, ObjectKind.TABLE, view.created.dialect());
        ReplayedObject table = variants.getOrDefault(key, Map.of()).get("");
        if (table != null
                && table.dropped != null
                && !table.isDroppedByMigration()
                && table.precedes(view.file(), step)) {
            remove(table);
            table.removed = true;
        }
    }

    private void put(ReplayedObject object) {
        variants.computeIfAbsent(object.key, first -> new LinkedHashMap<>(2)).put(object.created.variant(), object);
        ReplayedObject former = formerHolders.get(object.key);
        if (former != null && former != object && former.created.variant().equals(object.created.variant())) {
            object.formerHolders.add(former);
        }
        if (members != null) {
            addMember(members, object);
        }
    }

    private static void addMember(Map<String, Set<ReplayedObject>> members, ReplayedObject object) {
        for (String container : List.of(object.name.database(), object.name.schema())) {
            members.computeIfAbsent(Identifiers.key(container), first -> new LinkedHashSet<>())
                    .add(object);
        }
    }

    private boolean isPresent(ReplayedObject object) {
        return variants.getOrDefault(object.key, Map.of()).get(object.created.variant()) == object;
    }

    private void remove(ReplayedObject object) {
        variants.getOrDefault(object.key, new HashMap<>()).remove(object.created.variant(), object);
    }

    private void rename(ScriptRename rename) {
        ReplayedObject object = rename.subjects()
                .flatMap(key -> ScriptSetting.among(variants.getOrDefault(key, Map.of()), rename.variant()))
                .filter(each ->
                        each.dropped == null && each.precedes(rename.alter().file(), step))
                .findFirst()
                .orElse(null);
        if (rename.alter().key().type().isContainer()) {
            moveMembers(rename);
        } else if (object == null) {
            unmatchedRenames.put(step, rename);
        } else {
            object.addAlter(rename.alter(), step);
        }
        if (object == null) {
            return;
        }
        Name before = object.name;
        Name after = rename.newName(before);
        ReplayedObject other = rename.renaming().swaps()
                ? variants.getOrDefault(rename.keyOf(after, object.key), Map.of())
                        .get(object.created.variant())
                : null;
        if (other != null) {
            remove(other);
        }
        move(object, after, rename);
        if (other != null && other != object) {
            // The statement is in the first one's text, and needs both.
            formerHolders.remove(rename.keyOf(before, other.key));
            move(other, before, rename);
            object.formerHolders.add(other);
        }
    }

    /** What a schema or database holds goes with it. */
    private void moveMembers(ScriptRename rename) {
        if (members == null) {
            Map<String, Set<ReplayedObject>> found = new HashMap<>();
            all().forEach(object -> addMember(found, object));
            members = found;
        }
        Name container = rename.alter().key().name();
        String from = Identifiers.key(container.simple());
        String to = rename.renaming().to().simple();
        boolean database = rename.alter().key().type().equals(ObjectType.DATABASE);
        Map<ReplayedObject, Name> moved = new LinkedHashMap<>();
        for (String source : rename.renaming().swaps() ? List.of(from, Identifiers.key(to)) : List.of(from)) {
            String target = source.equals(from) ? to : container.simple();
            for (ReplayedObject object : members.getOrDefault(source, Set.of())) {
                Name name = object.name;
                boolean within = Identifiers.key(database ? name.database() : name.schema())
                                .equals(source)
                        && (database || object.key.name().database().equals(container.database()));
                Name after =
                        Name.of(database ? target : name.database(), database ? name.schema() : target, name.simple());
                if (within
                        && isPresent(object)
                        && object.precedes(rename.alter().file(), step)) {
                    moved.put(object, after);
                } else if (within && isPresent(object)) {
                    object.names.add(after);
                }
            }
            members.remove(source);
        }
        moved.keySet().forEach(this::remove);
        moved.forEach((object, name) -> move(object, name, rename));
        moved.keySet().forEach(object -> object.formerHolders.removeIf(moved::containsKey));
    }

    /** A name is free if its object was dropped. If another still has it, both stay where they are. */
    private void move(ReplayedObject object, Name name, ScriptRename rename) {
        ObjectKey key = rename.keyOf(name, object.key);
        ReplayedObject holder = variants.getOrDefault(key, Map.of()).get(object.created.variant());
        object.names.add(name);
        renamed.add(object);
        if (holder != null && holder != object && holder.dropped == null) {
            variants.computeIfAbsent(object.key, first -> new LinkedHashMap<>(2))
                    .putIfAbsent(object.created.variant(), object);
            return;
        }
        if (holder != null && holder != object) {
            holder.removed = true;
            dropped.add(nameOf(holder).qualified());
        }
        remove(object);
        formerHolders.put(object.key, object);
        List<ReplayedObject> attached =
                object.created.table() == null ? attachedByTable.remove(object.key.name()) : null;
        if (attached != null) {
            attachedByTable.put(key.name(), attached);
        }
        object.key = key;
        object.name = name;
        put(object);
    }

    /** A renamed object is listed under the name in its CREATE, unless another one has taken that. */
    private void listRenamed() {
        renamed.removeIf(object -> !isPresent(object));
        Set<ReplayedObject> free = new LinkedHashSet<>();

        for (ReplayedObject object : renamed) {
            ReplayedObject holder =
                    variants.getOrDefault(object.created.key(), Map.of()).get(object.created.variant());
            if (holder == null && formerHolders.get(object.created.key()) == object) {
                free.add(object);
            }
        }
        for (ReplayedObject object : free) {
            remove(object);
            object.key = object.created.key();
            object.name = object.created.unit().name();
            variants.computeIfAbsent(object.key, first -> new LinkedHashMap<>(2))
                    .put(object.created.variant(), object);
        }
    }

    /** The names that the objects have had and aren't listed under, by the objects' places in the list. */
    static List<FormerName> otherNames(List<ReplayedObject> objects) {
        List<FormerName> names = new ArrayList<>();
        for (int number = 0; number < objects.size(); number++) {
            ReplayedObject object = objects.get(number);
            for (Name name : object.names) {
                if (!name.equals(object.name)) {
                    names.add(new FormerName(number, name));
                }
            }
        }
        return names;
    }

    /** An object that has been renamed is known by its new name only now. Any other may still be redefined. */
    private void holdSetting(ScriptSetting setting) {
        Optional<ReplayedObject> subject =
                renamed.isEmpty() ? Optional.empty() : subjectOf(setting).filter(renamed::contains);
        subject.ifPresentOrElse(object -> object.addSetting(setting, step), () -> settings.put(step, setting));
    }

    private Optional<ReplayedObject> subjectOf(ScriptSetting setting) {
        return setting.subjects().stream()
                .flatMap(key -> ScriptSetting.among(variants.getOrDefault(key, Map.of()), setting.variant()))
                .findFirst();
    }

    private void alter(ScriptAlter altered) {
        ReplayedObject object = variants.getOrDefault(altered.key(), Map.of()).get("");
        if (object != null && !object.isDroppedByMigration() && object.precedes(altered.file(), step)) {
            object.addAlter(altered, step);
        } else {
            unmatchedAlters.add(new UnmatchedAlter(altered, step));
        }
    }

    /** A setting that finds no object may be for a name that a table has given, such as that of a key's index. */
    private void place(int at, ScriptSetting setting) {
        ScriptAlter alter = setting.alter();
        subjectOf(setting).ifPresentOrElse(object -> object.addSetting(setting, at), () -> {
            if (!implicitNames.resolve(alter.object()).equals(alter.object())) {
                unmatchedAlters.add(new UnmatchedAlter(alter, at));
            }
        });
    }

    /** A table takes its indexes and triggers with it. */
    private void drop(ScriptDrop drop) {
        for (ReplayedObject object : variants.getOrDefault(drop.key(), Map.of()).values()) {
            if (drop.matches(object.created) && object.precedes(drop.file(), step)) {
                object.dropped = drop;
                if (object.isDroppedByMigration() && object.created.table() == null) {
                    List<ReplayedObject> attached =
                            attachedByTable.remove(drop.key().name());
                    Stream.ofNullable(attached).flatMap(List::stream).forEach(each -> each.dropped = drop);
                }
            }
        }
    }

    private void resolveUnmatchedAlters() {
        if (unmatchedAlters.isEmpty() && unmatchedRenames.isEmpty()) {
            return;
        }
        List<ReplayedObject> objects =
                all().filter(object -> !object.isDroppedByMigration()).toList();
        NameResolver resolver = new NameResolver(objects.stream()
                .map(object -> Unit.of("", object.name, object.key.type()))
                .toList());
        otherNames(objects).forEach(resolver::addFormerName);
        unmatchedRenames.forEach((at, rename) -> {
            IntList found = resolver.find(rename.alter().object(), NameResolver.NO_CALLER);
            if (found.size() == 1) {
                ReplayedObject object = objects.get(found.getInt(0));
                Name name = rename.newName(object.name);
                object.addAlter(rename.alter(), at);
                object.names.add(name);
                resolver.addFormerName(new FormerName(found.getInt(0), name));
            } else if (implicitNames.rename(
                    rename.alter().object(),
                    rename.newName(rename.alter().object().name()))) {
                unmatchedAlters.add(new UnmatchedAlter(rename.alter(), at));
            } else if (rename.renaming().kind() != null
                    && rename.renaming().kind().isTable()) {
                unresolvedAlters.add(rename.alter());
            }
        });
        for (UnmatchedAlter unmatched : unmatchedAlters) {
            NameReference name = implicitNames.resolve(unmatched.statement.object());
            IntList found = resolver.find(name, NameResolver.NO_CALLER);
            if (found.size() != 1) {
                unresolvedAlters.add(unmatched.statement);
            } else if (ALTERED_AS_TABLES.contains(
                    objects.get(found.getInt(0)).created.unit().type().phase())) {
                objects.get(found.getInt(0)).addAlter(unmatched.statement, unmatched.step);
            }
        }
    }

    /** What was dropped stays if a remaining definition still names it, as that can't be deployed without it. */
    private void removeDropped() {
        Map<String, List<ReplayedObject>> droppedByName = all().filter(ReplayedObject::isDroppedByMigration)
                .collect(Collectors.groupingBy(
                        object -> Identifiers.key(nameOf(object).simple())));
        if (droppedByName.isEmpty()) {
            return;
        }
        Deque<ReplayedObject> kept = all().filter(object -> !object.isDroppedByMigration())
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!kept.isEmpty()) {
            kept.remove().forEachReference(reference -> {
                if (Relations.of(reference.verb()).isDynamic()
                        || reference.verb().equals(ReferenceVerb.BUILD.word)) {
                    return;
                }
                List<ReplayedObject> named = droppedByName.remove(Identifiers.key(implicitNames
                        .resolve(NameReference.of(reference))
                        .name()
                        .simple()));
                kept.addAll(named == null ? List.of() : named);
            });
        }
        droppedByName.values().stream().flatMap(List::stream).forEach(object -> {
            remove(object);
            object.removed = true;
            dropped.add(nameOf(object).qualified());
        });
    }

    private static Name nameOf(ReplayedObject object) {
        return object.name;
    }

    private static String sqlOf(ReplayedObject object) {
        return object.created.unit().definition().sql();
    }

    /** An object as the scripts leave it: its last definition, and the ALTER statements that complete it. */
    static final class ReplayedObject {
        private static final Comparator<AppliedAlter> IN_TEXT =
                Comparator.comparing(AppliedAlter::section).thenComparingInt(AppliedAlter::step);

        final ScriptCreate created;

        /** The same as its script has it, before the replay has completed its name or signature. */
        final ScriptStatement written;

        /** Its place among the statements of all scripts. */
        final int step;

        /** Definitions elsewhere that this one isn't known to replace. */
        private List<ReplayedObject> otherDefinitions = List.of();

        private final List<AppliedAlter> alters = new ArrayList<>();

        private ObjectKey key;
        private Name name;

        /** The names that renamings have given it. */
        private final List<Name> names = new ArrayList<>(0);

        /** The objects that have to give up a name before it can have that. */
        private final List<ReplayedObject> formerHolders = new ArrayList<>(0);

        private boolean removed;

        /** The last DROP of it; null if there was none. */
        @Nullable
        ScriptDrop dropped;

        /** The step at which it was last created after a DROP. */
        private int recreatedAt;

        /** The parts of the text after the CREATE. A foreign key may rest on a key that another file adds. */
        private enum TextSection {
            IN_SEQUENCE,
            ELSEWHERE,
            FOREIGN_KEYS_ELSEWHERE,
            MIGRATIONS
        }

        private record AppliedAlter(ScriptAlter statement, TextSection section, int step) {}

        ReplayedObject(ScriptCreate created, ScriptStatement written, int step) {
            this.created = created;
            this.written = written;
            this.step = step;
            this.key = created.key();
            this.name = created.unit().name();
        }

        String file() {
            return created.unit().fileName();
        }

        /** Whether a statement surely runs after the definition. */
        boolean precedes(String file, int laterStep) {
            return step < laterStep && FileOrder.areInSequence(file(), file);
        }

        /** Whether a migration has dropped it for good. */
        boolean isDroppedByMigration() {
            return dropped != null && otherDefinitions.isEmpty() && FileOrder.isMigration(dropped.file());
        }

        /** Takes the place of an earlier definition, and keeps its needs unless it surely replaces it. */
        void supersede(ReplayedObject earlier, boolean replaces) {
            recreatedAt = earlier.dropped == null ? earlier.recreatedAt : step;
            names.addAll(earlier.names);
            earlier.names.clear();
            otherDefinitions = earlier.otherDefinitions;
            earlier.otherDefinitions = List.of();
            if (!replaces) {
                otherDefinitions = otherDefinitions.isEmpty() ? new ArrayList<>() : otherDefinitions;
                otherDefinitions.add(earlier);
            }
        }

        /** What a file of no known order drops is left alone: that is how a script to tear a schema down looks. */
        void addAlter(ScriptAlter statement, int at) {
            if (precedes(statement.file(), at)) {
                alters.add(new AppliedAlter(statement, TextSection.IN_SEQUENCE, at));
            } else if (FileOrder.isMigration(statement.file())
                    && !statement.file().equals(file())) {
                alters.add(new AppliedAlter(statement, TextSection.MIGRATIONS, at));
            } else if (statement.effect() == AlterEffect.ADDS_FOREIGN_KEY) {
                alters.add(new AppliedAlter(statement, TextSection.FOREIGN_KEYS_ELSEWHERE, at));
            } else if (statement.effect() != AlterEffect.REMOVES) {
                alters.add(new AppliedAlter(statement, TextSection.ELSEWHERE, at));
            }
        }

        /** A comment outlasts CREATE OR REPLACE. Nothing outlasts a DROP. */
        void addSetting(ScriptSetting setting, int at) {
            ScriptAlter statement = setting.alter();
            if (at > step || !FileOrder.areInSequence(statement.file(), file())) {
                addAlter(statement, at);
            } else if (at > recreatedAt && setting.isComment()) {
                alters.add(new AppliedAlter(statement, TextSection.IN_SEQUENCE, at));
            }
        }

        void forEachReference(Consumer<SqlReference> action) {
            created.references().forEach(action);
            alters.forEach(alter -> alter.statement.references().forEach(action));
            otherDefinitions.forEach(other -> other.forEachReference(action));
        }

        /** The planned objects that have to give up a name before it can have that. */
        Stream<NameReference> formerHolders() {
            return formerHolders.stream()
                    .filter(holder -> !holder.removed)
                    .map(holder -> NameReference.of(holder.name, holder.key.type()));
        }

        /** The keys that its foreign keys refer to. */
        Stream<UniqueKey> referencedKeys() {
            return Stream.concat(
                    created.table() == null ? created.uniqueKeys().stream() : Stream.empty(),
                    alters.stream().flatMap(alter -> alter.statement.uniqueKeys().stream()));
        }

        /** The object. One that shares its name gets in parentheses what tells it apart. */
        Unit unit(@Nullable String variant) {
            Unit unit = created.unit();
            if (variant == null && otherDefinitions.isEmpty() && alters.isEmpty() && names.isEmpty()) {
                return unit;
            }
            String simple = variant == null ? name.simple() : name.simple() + "(" + variant + ")";
            return Unit.of("", Name.of(name.database(), name.schema(), simple), unit.type())
                    .definedBy(file(), new Definition(unit.definition().line(), text(), doubts()));
        }

        private List<String> doubts() {
            List<String> own = created.unit().definition().doubts();
            if (otherDefinitions.isEmpty()) {
                return own;
            }
            Stream<String> others = otherDefinitions.stream().flatMap(other -> other.doubts().stream());
            return Stream.concat(own.stream(), others.sorted()).distinct().toList();
        }

        private String text() {
            // What alters an index has to find it under its name.
            ScriptCreate named = alters.isEmpty()
                    ? created
                    : UnnamedIndex.of(created).map(index -> index.named(0)).orElse(created);
            String create = named.unit().definition().sql();
            alters.sort(IN_TEXT);
            Set<String> seen = new HashSet<>();
            StringBuilder rest = new StringBuilder();
            boolean disabled = false;
            for (AppliedAlter alter : alters) {
                AlterEffect effect = alter.statement.effect();
                disabled |= effect == AlterEffect.DISABLES_CONSTRAINT;
                String sql = withSemicolon(alter.statement.sql());
                // A sequence may add again what it has dropped. Other files merely repeat each other.
                boolean repeated = !seen.add(sql)
                        && (alter.section == TextSection.ELSEWHERE
                                || alter.section == TextSection.FOREIGN_KEYS_ELSEWHERE);
                boolean needless =
                        effect == AlterEffect.INCIDENTAL || (effect == AlterEffect.ENABLES_CONSTRAINT && !disabled);
                if (!repeated && !needless) {
                    rest.append('\n').append(sql);
                }
            }
            return rest.isEmpty() ? create : withSemicolon(create) + rest;
        }

        private static String withSemicolon(String statement) {
            return statement.endsWith(";") ? statement : statement + ";";
        }
    }
}

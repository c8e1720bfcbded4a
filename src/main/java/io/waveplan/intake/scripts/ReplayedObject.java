package io.waveplan.intake.scripts;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.scripts.ParsedScript.ScriptAlter;
import io.waveplan.intake.scripts.ParsedScript.ScriptCreate;
import io.waveplan.intake.scripts.ParsedScript.ScriptDrop;
import io.waveplan.sql.ddl.AlterEffect;
import io.waveplan.sql.references.SqlReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object as the scripts leave it: its last definition, and the ALTER statements that complete it. */
final class ReplayedObject {
    private static final Comparator<AppliedAlter> IN_TEXT =
            Comparator.comparing(AppliedAlter::section).thenComparingInt(AppliedAlter::step);

    final ScriptCreate created;

    /** Its place among the statements of all scripts. */
    final int step;

    /** Definitions elsewhere that this one isn't known to replace. */
    private List<ReplayedObject> otherDefinitions = List.of();

    private final List<AppliedAlter> alters = new ArrayList<>();

    /** The last DROP of it; null if there was none. */
    @Nullable
    ScriptDrop dropped;

    /** The parts of the text after the CREATE. A foreign key may rest on a key that another file adds. */
    private enum TextSection {
        IN_SEQUENCE,
        ELSEWHERE,
        FOREIGN_KEYS_ELSEWHERE,
        MIGRATIONS
    }

    private record AppliedAlter(ScriptAlter statement, TextSection section, int step) {}

    ReplayedObject(ScriptCreate created, int step) {
        this.created = created;
        this.step = step;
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
        } else if (FileOrder.isMigration(statement.file()) && !statement.file().equals(file())) {
            alters.add(new AppliedAlter(statement, TextSection.MIGRATIONS, at));
        } else if (statement.effect() == AlterEffect.ADDS_FOREIGN_KEY) {
            alters.add(new AppliedAlter(statement, TextSection.FOREIGN_KEYS_ELSEWHERE, at));
        } else if (statement.effect() != AlterEffect.REMOVES) {
            alters.add(new AppliedAlter(statement, TextSection.ELSEWHERE, at));
        }
    }

    void forEachReference(Consumer<SqlReference> action) {
        created.references().forEach(action);
        alters.forEach(alter -> alter.statement.references().forEach(action));
        otherDefinitions.forEach(other -> other.forEachReference(action));
    }

    /** The keys that its foreign keys refer to. */
    Stream<UniqueKey> referencedKeys() {
        return Stream.concat(
                created.table() == null ? created.uniqueKeys().stream() : Stream.empty(),
                alters.stream().flatMap(alter -> alter.statement.uniqueKeys().stream()));
    }

    /** The object. One that shares its name gets in parentheses what tells it apart. */
    Unit unit(boolean sharesName) {
        Unit unit = created.unit();
        if (!sharesName && otherDefinitions.isEmpty() && alters.isEmpty()) {
            return unit;
        }
        Name name = unit.name();
        String simple = sharesName ? name.simple() + "(" + created.variant() + ")" : name.simple();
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
        String create = created.unit().definition().sql();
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
                    && (alter.section == TextSection.ELSEWHERE || alter.section == TextSection.FOREIGN_KEYS_ELSEWHERE);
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

package io.waveplan.intake.scripts;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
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

    final ParsedScript.ScriptCreate created;

    /** Its place among the statements of all scripts. */
    final int step;

    /** Definitions elsewhere that this one isn't known to replace. */
    private List<ReplayedObject> rivals = List.of();

    private final List<AppliedAlter> amendments = new ArrayList<>();

    /** The last DROP of it; null if there was none. */
    ParsedScript.@Nullable ScriptDrop dropped;

    /** The parts of the text after the CREATE. A foreign key may rest on a key that another file adds. */
    private enum TextSection {
        IN_SEQUENCE,
        ELSEWHERE,
        FOREIGN_KEYS_ELSEWHERE,
        MIGRATIONS
    }

    private record AppliedAlter(ParsedScript.ScriptAlter statement, TextSection section, int step) {}

    ReplayedObject(ParsedScript.ScriptCreate created, int step) {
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
    boolean isGone() {
        return dropped != null && rivals.isEmpty() && FileOrder.isMigration(dropped.file());
    }

    /** Takes the place of an earlier definition, and keeps its needs unless it surely replaces it. */
    void succeed(ReplayedObject earlier, boolean replaces) {
        rivals = earlier.rivals;
        earlier.rivals = List.of();
        if (!replaces) {
            rivals = rivals.isEmpty() ? new ArrayList<>() : rivals;
            rivals.add(earlier);
        }
    }

    /** What a file of no known order drops is left alone: that is how a script to tear a schema down looks. */
    void amend(ParsedScript.ScriptAlter statement, int at) {
        if (precedes(statement.file(), at)) {
            amendments.add(new AppliedAlter(statement, TextSection.IN_SEQUENCE, at));
        } else if (FileOrder.isMigration(statement.file()) && !statement.file().equals(file())) {
            amendments.add(new AppliedAlter(statement, TextSection.MIGRATIONS, at));
        } else if (statement.alteration() == AlterEffect.ADDS_FOREIGN_KEY) {
            amendments.add(new AppliedAlter(statement, TextSection.FOREIGN_KEYS_ELSEWHERE, at));
        } else if (statement.alteration() != AlterEffect.REMOVES) {
            amendments.add(new AppliedAlter(statement, TextSection.ELSEWHERE, at));
        }
    }

    void forEachUse(Consumer<SqlReference> action) {
        created.uses().forEach(action);
        amendments.forEach(amendment -> amendment.statement.uses().forEach(action));
        rivals.forEach(rival -> rival.forEachUse(action));
    }

    /** The keys that its foreign keys refer to. */
    Stream<UniqueKey> referencedKeys() {
        return Stream.concat(
                created.table() == null ? created.keys().stream() : Stream.empty(),
                amendments.stream().flatMap(amendment -> amendment.statement.keys().stream()));
    }

    /** The object. One that shares its name gets in parentheses what tells it apart. */
    Unit unit(boolean sharesName) {
        Unit unit = created.unit();
        if (!sharesName && rivals.isEmpty() && amendments.isEmpty()) {
            return unit;
        }
        Name name = unit.name();
        String simple = sharesName ? name.simple() + "(" + created.variant() + ")" : name.simple();
        return Unit.of("", Name.of(name.database(), name.schema(), simple), unit.type())
                .definedBy(file(), new Definition(unit.definition().line(), text(), doubts()));
    }

    private List<String> doubts() {
        List<String> own = created.unit().definition().doubts();
        if (rivals.isEmpty()) {
            return own;
        }
        Stream<String> others = rivals.stream().flatMap(rival -> rival.doubts().stream());
        return Stream.concat(own.stream(), others.sorted()).distinct().toList();
    }

    private String text() {
        String create = created.unit().definition().sql();
        amendments.sort(IN_TEXT);
        Set<String> seen = new HashSet<>();
        StringBuilder rest = new StringBuilder();
        boolean disabled = false;
        for (AppliedAlter amendment : amendments) {
            AlterEffect effect = amendment.statement.alteration();
            disabled |= effect == AlterEffect.DISABLES_CONSTRAINT;
            String sql = ended(amendment.statement.sql());
            // A sequence may add again what it has dropped. Other files merely repeat each other.
            boolean repeated = !seen.add(sql)
                    && (amendment.section == TextSection.ELSEWHERE
                            || amendment.section == TextSection.FOREIGN_KEYS_ELSEWHERE);
            boolean idle = effect == AlterEffect.INCIDENTAL || (effect == AlterEffect.ENABLES_CONSTRAINT && !disabled);
            if (!repeated && !idle) {
                rest.append('\n').append(sql);
            }
        }
        return rest.isEmpty() ? create : ended(create) + rest;
    }

    private static String ended(String statement) {
        return statement.endsWith(";") ? statement : statement + ";";
    }
}

package io.waveplan.intake.names;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.sql.names.Identifiers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;

/** The objects that an input declares. Rows with the same id, or without one the same name and type, are one object. */
public final class Declarations {
    /** Of two definitions the later one stands, as it would in a database. */
    private static final Comparator<Unit> BY_DEFINITION = Comparator.<Unit, Boolean>comparing(
                    unit -> !unit.definition().sql().isEmpty())
            .thenComparing(Unit::fileName)
            .thenComparingInt(unit -> unit.definition().line())
            .thenComparing(unit -> unit.definition().sql());

    private final Map<DeclarationKey, Declaration> declared = new LinkedHashMap<>();

    /**
     * An object, and the row that declares it.
     *
     * @param unit its id is empty if the input gives none, and its type {@code OTHER} if the input gives none
     */
    public record Declaration(Unit unit, String file, int line) {
        /** The error for a later row that says something else of the same object. */
        public InvalidInputException contradictedBy(Declaration later, InputFault code, String what) {
            return InvalidInputException.atLine(
                    code,
                    later.file,
                    later.line,
                    "%s here than in %s, line %d. Correct or remove one of the rows.".formatted(what, file, line));
        }

        /** This object with the sizes of both rows. */
        public Declaration withSizesOf(Declaration other) {
            if (unit.volume().contradicts(other.unit.volume())) {
                throw contradictedBy(
                        other, InputFault.MALFORMED_FILE, unit.name().qualified() + " has another size");
            }
            return new Declaration(unit.withVolume(unit.volume().or(other.unit.volume())), file, line);
        }
    }

    private record DeclarationKey(String id, Name name, ObjectType type) {
        static DeclarationKey of(Unit unit) {
            return unit.id().isEmpty()
                    ? new DeclarationKey("", withoutBrackets(unit.name()), unit.type())
                    : new DeclarationKey(unit.id(), NameResolver.NO_CALLER, ObjectType.OTHER);
        }

        /** Double quotes stay, as they can make a name another one: {@code "Mixed"} isn't {@code Mixed}. */
        private static Name withoutBrackets(Name name) {
            return Identifiers.mapParts(name, part -> part.startsWith("\"") ? part : Identifiers.unquote(part));
        }
    }

    public void add(Declaration declaration) {
        declared.merge(DeclarationKey.of(declaration.unit), declaration, Declarations::merge);
    }

    /** The objects. A row that gives less of an object than another, no id or no type, adds to that other. */
    public List<Unit> units() {
        if (declared.values().stream().map(Declarations::detail).distinct().count() < 2) {
            return declared.values().stream().map(Declaration::unit).toList();
        }
        Map<Name, List<Declaration>> byName = new LinkedHashMap<>();
        declared.values().stream()
                .sorted(Comparator.comparingInt(Declarations::detail).reversed())
                .forEach(row -> mergeIntoFuller(
                        byName.computeIfAbsent(
                                DeclarationKey.withoutBrackets(row.unit.name()), name -> new ArrayList<>(1)),
                        row));
        return byName.values().stream()
                .flatMap(List::stream)
                .map(Declaration::unit)
                .toList();
    }

    private static int detail(Declaration row) {
        return (row.unit.id().isEmpty() ? 0 : 2) + (row.unit.type().equals(ObjectType.OTHER) ? 0 : 1);
    }

    private static void mergeIntoFuller(List<Declaration> sameName, Declaration row) {
        boolean absorbed = false;
        for (int at = 0; row.unit.id().isEmpty() && at < sameName.size(); at++) {
            if (detail(row) == 0 || row.unit.type().equals(sameName.get(at).unit.type())) {
                Declaration sized = sameName.get(at).withSizesOf(row);
                Exclusion exclusion = row.unit.exclusion();
                Unit unit = exclusion == null ? sized.unit : sized.unit.excluded(exclusion);
                sameName.set(at, new Declaration(unit, sized.file, sized.line));
                absorbed = true;
            }
        }
        if (!absorbed) {
            sameName.add(row);
        }
    }

    private static Declaration merge(Declaration first, Declaration second) {
        Unit one = first.unit;
        Unit other = second.unit;
        if (!one.id().isEmpty()
                && !(one.name().equals(other.name()) && one.type().equals(other.type()))) {
            throw first.contradictedBy(
                    second, InputFault.DUPLICATE_ID, "the id '" + one.id() + "' belongs to another object");
        }
        // The choices don't depend on which row came first.
        Unit defined = BY_DEFINITION.compare(one, other) >= 0 ? one : other;
        List<String> doubts = Stream.of(one, other)
                .flatMap(unit -> unit.definition().doubts().stream())
                .distinct()
                .sorted()
                .toList();
        Definition definition = defined.definition();
        Unit merged = new Unit(
                one.id(),
                ObjectUtils.min(one.name(), other.name()),
                one.type(),
                definition.sql().isEmpty() ? ObjectUtils.min(one.fileName(), other.fileName()) : defined.fileName(),
                one.isPlanned() || other.isPlanned() ? null : one.exclusion(),
                one.helper(),
                one.conversionStatus().worse(other.conversionStatus()),
                first.withSizesOf(second).unit.volume(),
                doubts.isEmpty() ? definition : new Definition(definition.line(), definition.sql(), doubts));
        return new Declaration(merged, first.file, first.line);
    }
}

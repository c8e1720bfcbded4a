package io.waveplan.intake.tables;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.format.SkipReason;
import io.waveplan.intake.names.Declarations.Declaration;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.NameResolver;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the objects of an estate, of any format, the sizes that tables state under their names. */
final class SizeMatcher {

    private final Estate estate;
    private final List<Unit> objects;
    private final NameResolver resolver;
    private final Map<String, Declaration> sizedById = new HashMap<>();

    SizeMatcher(Estate estate) {
        this.estate = estate;
        this.objects = estate.units().stream()
                .filter(unit -> unit.isPlanned() || unit.exclusion() == Exclusion.OUT_OF_SCOPE)
                .toList();
        this.resolver = new NameResolver(objects);
    }

    boolean knowsAnyOf(ObjectTable table) {
        return table.rows.stream().anyMatch(row -> !find(row.unit()).isEmpty());
    }

    void add(ObjectTable table, RowCounts rowCounts) {
        table.addTo(rowCounts);
        table.rows.forEach(row -> resolver.expect(row.unit().name()));
        for (Declaration row : table.rows) {
            IntList found = find(row.unit());
            if (found.size() == 1) {
                Unit object = objects.get(found.getInt(0));
                Declaration sized = new Declaration(object.withVolume(row.unit().volume()), row.file(), row.line());
                sizedById.merge(object.id(), sized, Declaration::withSizesOf);
                rowCounts.countUsed();
            } else {
                rowCounts.countSkipped(
                        found.isEmpty() ? SkipReason.SIZE_OF_NOTHING : SkipReason.SIZE_OF_SEVERAL,
                        row.file(),
                        row.line());
            }
        }
    }

    /** An object without a type that has rows or bytes is a table. */
    static Unit typedBySize(Unit unit) {
        boolean holdsData = unit.volume().rows() != null || unit.volume().bytes() != null;
        return holdsData && unit.type().equals(ObjectType.OTHER) ? unit.withType(ObjectType.TABLE) : unit;
    }

    Estate estate() {
        return estate.withUnits(unit -> {
            Declaration sized = sizedById.get(unit.id());
            return sized == null
                    ? unit
                    : typedBySize(unit.withVolume(sized.unit().volume().or(unit.volume())));
        });
    }

    private IntList find(Unit row) {
        ObjectType type = row.type().equals(ObjectType.OTHER) ? ObjectType.TABLE : row.type();
        return resolver.find(NameReference.of(row.name(), type), NameResolver.NO_CALLER);
    }
}

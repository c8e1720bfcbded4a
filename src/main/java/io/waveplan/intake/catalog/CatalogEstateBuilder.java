package io.waveplan.intake.catalog;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.Need;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.names.KnownNonObjects;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.ReferenceLinker;
import io.waveplan.intake.names.ReferenceTable;
import io.waveplan.sql.references.ScanResult;
import io.waveplan.sql.references.SqlReference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The objects and needs of a catalog, counted against the limits as they come. */
final class CatalogEstateBuilder {
    private final ReadContext context;
    private final List<Unit> objects = new ArrayList<>();
    private final ReferenceTable references;
    private final Set<String> namesNeeded = new HashSet<>();
    private final Set<String> databasesNeeded = new HashSet<>();
    private final KnownNonObjects nonObjects = new KnownNonObjects();

    private final Map<Name, Name> tablesBySequence = new HashMap<>();
    private int objectCount;
    private int needCount;
    private long characters;

    CatalogEstateBuilder(String source, ReadContext context) {
        this.context = context;
        this.references = new ReferenceTable(source);
    }

    void countObject() {
        context.count(++objectCount, needCount);
    }

    void countNeed() {
        context.count(objectCount, ++needCount);
    }

    /** A text is held twice while it is put together, and a character may take two bytes. */
    void countText(int length) {
        characters += length;
        context.limits().meter().willHold(3 * characters);
    }

    InputLimits limits() {
        return context.limits();
    }

    void add(Unit object) {
        objects.add(object);
    }

    /** Adds a need for an object that was listed. */
    void addNeed(Unit caller, Unit needed, String verb) {
        references.add(referenceTo(caller), referenceTo(needed), verb, 0);
    }

    /** Adds a need for a name, which may turn out to be outside the scope. */
    void addNeed(Unit caller, NameReference needed, String verb) {
        references.add(referenceTo(caller), needed, verb, 0);
        namesNeeded.add(Name.fold(needed.name().simple()));
        // What looks like a schema may be a package.
        namesNeeded.add(Name.fold(needed.name().schema()));
        databasesNeeded.add(Name.fold(needed.name().database()));
    }

    /** Notes that code which names a sequence needs the table that it is made with. */
    void addIdentity(String sequence, Name table) {
        tablesBySequence.put(folded(table.schema(), sequence), table);
    }

    void addScan(Unit caller, ScanResult scan, String defaultSchema) {
        for (SqlReference reference : scan.references()) {
            countNeed();
            addNeed(caller, sequenceToTable(NameReference.of(reference), caller, defaultSchema), reference.verb());
        }
        scan.temporaries().forEach(nonObjects::addTemporary);
    }

    /** Notes something that an extension or the system supplies, which may be named with or without its schema. */
    void addSupplied(String schema, String name) {
        if (mayNeedObject(name)) {
            nonObjects.addSupplied(schema, name);
        }
    }

    boolean mayNeedObject(String name) {
        return namesNeeded.contains(Name.fold(name));
    }

    boolean mayNeedDatabase(String name) {
        return databasesNeeded.contains(Name.fold(name));
    }

    boolean hasObjectsToPlan() {
        return objects.stream().anyMatch(Unit::isPlanned);
    }

    ReferenceLinker.LinkedEstate link() {
        ReferenceLinker.LinkedEstate linked =
                ReferenceLinker.link(objects, List.of(references), new RowCounts(), context);
        return new ReferenceLinker.LinkedEstate(
                nonObjects.applyTo(withoutUnneeded(linked.estate())), linked.warnings());
    }

    private NameReference sequenceToTable(NameReference reference, Unit caller, String defaultSchema) {
        Name name = reference.name();
        Stream<String> schemas =
                name.schema().isEmpty() ? Stream.of(caller.name().schema(), defaultSchema) : Stream.of(name.schema());
        return schemas.map(schema -> tablesBySequence.get(folded(schema, name.simple())))
                .filter(Objects::nonNull)
                .findFirst()
                .map(table -> NameReference.of(table, ObjectType.of("table")))
                .orElse(reference);
    }

    private static Name folded(String schema, String name) {
        return Name.of("", Name.fold(schema), Name.fold(name));
    }

    private static NameReference referenceTo(Unit object) {
        return NameReference.of(object.name(), object.type());
    }

    /** Drops the objects from outside the scope that only share a name with something that is needed. */
    private static Estate withoutUnneeded(Estate estate) {
        int count = estate.units().size();
        BitSet kept = new BitSet(count);
        for (int unit = 0; unit < count; unit++) {
            if (estate.unit(unit).exclusion() != Exclusion.OUT_OF_SCOPE) {
                kept.set(unit);
                IntStream.range(estate.firstEdge(unit), estate.endEdge(unit))
                        .map(estate::target)
                        .forEach(kept::set);
            }
        }
        if (kept.cardinality() == count) {
            return estate;
        }
        EstateBuilder rest = new EstateBuilder();
        kept.stream().forEach(unit -> {
            List<Need> needs = IntStream.range(estate.firstEdge(unit), estate.endEdge(unit))
                    .filter(edge -> kept.get(estate.target(edge)))
                    .mapToObj(edge -> new Need(estate.unit(estate.target(edge)).id(), estate.relations(edge)))
                    .toList();
            rest.add(estate.unit(unit), needs, "");
        });
        return rest.build();
    }
}

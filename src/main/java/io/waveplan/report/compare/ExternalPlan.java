package io.waveplan.report.compare;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Estate;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.intake.WaveTable;
import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.steering.UnitFinder;
import io.waveplan.report.analysis.WaveKeys;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.sections.PlanCheck;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The rows of a plan that was made elsewhere, matched with the units of an estate. */
public final class ExternalPlan {
    private final WaveTable table;
    private final Estate estate;
    private final UnitFinder finder;
    private final Map<Integer, WaveTable.WaveTableRow> entryOfUnit = new LinkedHashMap<>();
    private final List<PlanCheck.ReportedViolation> faultyRows = new ArrayList<>();

    /** Throws {@link InvalidInputException} if a row could mean several objects, or no row means any. */
    public ExternalPlan(WaveTable table, Estate estate) {
        this.table = table;
        this.estate = estate;
        this.finder = new UnitFinder(estate);
        table.entries().stream().filter(entry -> entry.wave() != null).forEach(this::match);
        if (entryOfUnit.keySet().stream().noneMatch(unit -> estate.unit(unit).isPlanned())) {
            throw InvalidInputException.inFile(
                    InputFault.NO_OBJECTS,
                    table.file(),
                    "no row names an object of the estate. Is it the plan of another one?");
        }
    }

    public WaveTable table() {
        return table;
    }

    /** The rows that name no unit, or one that an earlier row puts in another wave. */
    public List<PlanCheck.ReportedViolation> faultyRows() {
        return faultyRows;
    }

    /** Each unit's first row. */
    public Map<Integer, WaveTable.WaveTableRow> entryOfUnit() {
        return entryOfUnit;
    }

    /** The table's waves. They take the keys of the earlier plan's waves that they share most with, where there is one. */
    public EarlierPlan outline(@Nullable EarlierPlan earlier) {
        SortedMap<Integer, List<String>> idsByNumber = new TreeMap<>();
        entryOfUnit.forEach((unit, entry) -> idsByNumber
                .computeIfAbsent(requireNonNull(entry.wave()), first -> new ArrayList<>())
                .add(estate.unit(unit).id()));
        Map<Integer, Integer> partners = earlier == null ? Map.of() : partners(idsByNumber, earlier);
        List<Baseline.BaselineWave> waves = new ArrayList<>();
        idsByNumber.forEach((number, ids) -> waves.add(new Baseline.BaselineWave(
                earlier != null && partners.containsKey(number)
                        ? earlier.waves()
                                .get(requireNonNull(partners.get(number)))
                                .key()
                        : WaveKeys.digest(table.file() + ids),
                ids)));
        return new EarlierPlan(
                table.file(),
                waves,
                new IntArrayList(idsByNumber.keySet()),
                // No pin is carried over, as the table's numbers are what a pin has to be held against.
                earlier == null || earlier.options() == null
                        ? null
                        : earlier.options().withPins(List.of()),
                ids -> entryOfUnit.entrySet().stream()
                        .filter(row -> ids.contains(estate.unit(row.getKey()).id()))
                        .map(row -> ObjectRef.of(
                                estate.unit(row.getKey()), row.getValue().wave()))
                        .toList());
    }

    private static Map<Integer, Integer> partners(Map<Integer, List<String>> idsByNumber, EarlierPlan earlier) {
        Map<String, Integer> earlierWave = new HashMap<>();
        IntStream.range(0, earlier.waves().size())
                .forEach(wave -> earlier.waves().get(wave).ids().forEach(id -> earlierWave.put(id, wave)));
        WaveMatcher overlaps = new WaveMatcher();
        idsByNumber.forEach((number, ids) -> ids.stream()
                .map(earlierWave::get)
                .filter(Objects::nonNull)
                .forEach(wave -> overlaps.add(number, wave)));
        return overlaps.partners();
    }

    private void match(WaveTable.WaveTableRow entry) {
        IntList units = unitsOf(entry);
        if (units.isEmpty()) {
            String text = StringUtils.firstNonEmpty(entry.name(), entry.id(), "");
            faultyRows.add(PlanCheck.ReportedViolation.ofRow(
                    "unknown", "'%s' is no object of the estate.".formatted(text), null, entry));
        }
        units.forEach(unit -> {
            WaveTable.WaveTableRow first = entryOfUnit.putIfAbsent(unit, entry);
            if (first != null && !Objects.equals(first.wave(), entry.wave())) {
                String detail = "%s is in wave %d and in wave %d. The first counts."
                        .formatted(estate.unit(unit).name().qualified(), first.wave(), entry.wave());
                faultyRows.add(PlanCheck.ReportedViolation.ofRow(
                        "duplicate", detail, estate.unit(unit).id(), entry));
            }
        });
    }

    /** A spreadsheet rewrites an id such as 007, and a user may overwrite a name, so the name wins where they disagree. */
    private IntList unitsOf(WaveTable.WaveTableRow entry) {
        IntList withId = finder.withId(entry.id());
        if (entry.name().isEmpty()) {
            return withId;
        }
        if (!withId.isEmpty()
                && estate.unit(withId.getInt(0)).name().qualified().equals(entry.name())) {
            return withId;
        }
        IntList named = finder.withIdOrName(entry.name());
        if (named.isEmpty() || withId.intStream().anyMatch(named::contains)) {
            return withId;
        }
        ObjectType type = ObjectType.of(entry.type());
        IntList typed = IntArrayList.toList(
                named.intStream().filter(unit -> estate.unit(unit).type().equals(type)));
        IntList found = typed.isEmpty() ? named : typed;
        // Overloads, or a package and its body, go where their one name says.
        if (found.intStream()
                        .mapToObj(estate::unit)
                        .map(ExternalPlan::stem)
                        .distinct()
                        .count()
                > 1) {
            throw InvalidInputException.atLine(
                    InputFault.MALFORMED_FILE,
                    table.file(),
                    entry.line(),
                    "'%s' fits %d objects: %s. Give the full name, or add a column 'id'."
                            .formatted(entry.name(), found.size(), finder.describe(found)));
        }
        return found;
    }

    private static String stem(Unit unit) {
        return StringUtils.substringBefore(unit.name().qualified(), '(');
    }
}

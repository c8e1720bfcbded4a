package io.waveplan.report.compare;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import io.waveplan.estate.Estate;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.intake.WaveTable;
import io.waveplan.intake.WaveTable.WaveTableRow;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.rules.RuleChecker;
import io.waveplan.planning.rules.RuleViolation;
import io.waveplan.planning.steering.UnitFinder;
import io.waveplan.report.analysis.Frequencies;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.analysis.Message;
import io.waveplan.report.analysis.MessageCode;
import io.waveplan.report.analysis.SentenceParts;
import io.waveplan.report.analysis.WaveLabels;
import io.waveplan.report.analysis.WaveVolume;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.sections.PlanCheck;
import io.waveplan.report.sections.PlanCheck.ReportedViolation;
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
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A plan that was made elsewhere: matches its rows with the units of an estate, and lists the rules that it breaks. */
public final class ExternalPlan {
    private final WaveTable table;
    private final Estate estate;
    private final UnitFinder finder;
    private final Map<Integer, WaveTableRow> firstRowOfUnit = new LinkedHashMap<>();
    private final List<ReportedViolation> unknownAndDuplicateRows = new ArrayList<>();
    private final EarlierPlan asEarlierPlan;

    /**
     * Matches the rows.
     *
     * @param basedOn a plan whose waves give their keys to the table's waves that they share most objects with
     * @throws InvalidInputException if a row could mean several objects, or no row means any
     */
    public ExternalPlan(WaveTable table, Estate estate, @Nullable EarlierPlan basedOn) {
        this.table = table;
        this.estate = estate;
        this.finder = new UnitFinder(estate);
        table.entries().stream().filter(entry -> entry.wave() != null).forEach(this::match);
        if (firstRowOfUnit.keySet().stream().noneMatch(unit -> estate.unit(unit).isPlanned())) {
            throw InvalidInputException.inFile(
                    InputFault.NO_OBJECTS,
                    table.file(),
                    "no row names an object of the estate. Is it the plan of another one?");
        }
        this.asEarlierPlan = groupIntoWaves(basedOn);
    }

    public EarlierPlan asEarlierPlan() {
        return asEarlierPlan;
    }

    public PlanCheck check(PlanningProblem problem) {
        WaveAssignment assignment = WaveAssignment.of(asEarlierPlan.baseline(), problem.graph());
        List<RuleViolation> broken = RuleChecker.violations(assignment, problem);
        List<ReportedViolation> ofRows = violationsOfRows(problem.graph().estate());
        return new PlanCheck(
                table.file(),
                broken.isEmpty() && ofRows.isEmpty(),
                Frequencies.of(Stream.concat(
                        broken.stream().map(violation -> violation.rule().word()),
                        ofRows.stream().map(ReportedViolation::rule))),
                LazyList.of(
                        broken.size() + ofRows.size(),
                        at -> at < broken.size()
                                ? describe(broken.get(at), problem, assignment)
                                : ofRows.get(at - broken.size())));
    }

    private void match(WaveTableRow entry) {
        IntList units = unitsOf(entry);
        if (units.isEmpty()) {
            String text = StringUtils.firstNonEmpty(entry.name(), entry.id(), "");
            unknownAndDuplicateRows.add(ofRow(MessageCode.UNKNOWN_ROW.with(text), null, entry));
        }
        units.forEach(unit -> {
            WaveTableRow first = firstRowOfUnit.putIfAbsent(unit, entry);
            if (first != null && !Objects.equals(first.wave(), entry.wave())) {
                Message duplicate = MessageCode.DUPLICATE_ROW.with(
                        estate.unit(unit).name().qualified(), waveOf(first), waveOf(entry));
                unknownAndDuplicateRows.add(ofRow(duplicate, estate.unit(unit).id(), entry));
            }
        });
    }

    /** A spreadsheet rewrites an id such as 007, and a user may overwrite a name, so the name wins where they disagree. */
    private IntList unitsOf(WaveTableRow entry) {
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
        Stream<String> names = found.intStream()
                .mapToObj(estate::unit)
                .map(unit -> StringUtils.substringBefore(unit.name().qualified(), '('));
        if (names.distinct().count() > 1) {
            throw InvalidInputException.atLine(
                    InputFault.MALFORMED_FILE,
                    table.file(),
                    entry.line(),
                    "'%s' fits %d objects: %s. Give the full name, or add a column 'id'."
                            .formatted(entry.name(), found.size(), finder.describe(found)));
        }
        return found;
    }

    private EarlierPlan groupIntoWaves(@Nullable EarlierPlan basedOn) {
        SortedMap<Integer, List<String>> idsByNumber = new TreeMap<>();
        firstRowOfUnit.forEach((unit, entry) -> idsByNumber
                .computeIfAbsent(waveOf(entry), first -> new ArrayList<>())
                .add(estate.unit(unit).id()));
        Map<Integer, String> keys = basedOn == null ? Map.of() : inheritedKeys(idsByNumber, basedOn.waves());
        List<Baseline.BaselineWave> waves = new ArrayList<>();
        idsByNumber.forEach((number, ids) -> waves.add(new Baseline.BaselineWave(
                requireNonNullElseGet(keys.get(number), () -> WaveLabels.keyOf(table.file() + ids)), ids)));
        return new EarlierPlan(
                table.file(),
                waves,
                new IntArrayList(idsByNumber.keySet()),
                // No pin is carried over, as the table's numbers are what a pin has to be held against.
                basedOn == null || basedOn.options() == null
                        ? null
                        : basedOn.options().withPins(List.of()),
                ids -> firstRowOfUnit.entrySet().stream()
                        .filter(row -> ids.contains(estate.unit(row.getKey()).id()))
                        .map(row -> ObjectRef.of(
                                estate.unit(row.getKey()), row.getValue().wave()))
                        .toList());
    }

    private static Map<Integer, String> inheritedKeys(
            Map<Integer, List<String>> idsByNumber, List<Baseline.BaselineWave> earlier) {
        Map<String, Integer> earlierWave = new HashMap<>();
        IntStream.range(0, earlier.size())
                .forEach(wave -> earlier.get(wave).ids().forEach(id -> earlierWave.put(id, wave)));
        WaveMatcher matcher = new WaveMatcher();
        idsByNumber.forEach((number, ids) ->
                ids.stream().map(earlierWave::get).filter(Objects::nonNull).forEach(wave -> matcher.add(number, wave)));
        Map<Integer, String> keys = new HashMap<>();
        matcher.partners()
                .forEach((number, wave) -> keys.put(number, earlier.get(wave).key()));
        return keys;
    }

    /** Takes the estate with the steering applied, which may exclude more units. */
    private List<ReportedViolation> violationsOfRows(Estate steered) {
        List<ReportedViolation> violations = new ArrayList<>(unknownAndDuplicateRows);
        firstRowOfUnit.forEach((number, row) -> {
            Unit unit = steered.unit(number);
            if (unit.exclusion() != null) {
                Message notPlanned = MessageCode.ROW_NOT_PLANNED.with(
                        unit.name().qualified(), unit.exclusion().word());
                violations.add(ofRow(notPlanned, unit.id(), row));
            }
        });
        IntStream.range(0, asEarlierPlan.waves().size())
                .filter(wave -> numberOf(wave) != wave + 1)
                .findFirst()
                .ifPresent(wave -> {
                    Message gap = MessageCode.GAP_IN_NUMBERING.with(numberOf(wave), wave + 1);
                    violations.add(
                            new ReportedViolation(gap.code().jsonCode(), gap.text(), null, null, numberOf(wave), null));
                });
        return violations;
    }

    private ReportedViolation describe(RuleViolation broken, PlanningProblem problem, WaveAssignment assignment) {
        ObjectGraph graph = problem.graph();
        int object = broken.object();
        int other = broken.other();
        int wave = assignment.waveOf()[object];
        Message placed = placed(graph.unit(object), wave);
        Message otherPlaced = placed(graph.unit(other), assignment.waveOf()[other]);
        Message detail = switch (broken.rule()) {
            case COMPLETE -> MessageCode.BREAKS_COMPLETENESS.with(placed);
            case ORDER -> MessageCode.BREAKS_ORDER.with(placed, otherPlaced);
            case CYCLE -> MessageCode.BREAKS_CYCLE.with(placed, otherPlaced);
            case PIN ->
                MessageCode.BREAKS_PIN.with(placed, problem.pins().waveOf().get(object) + 1);
            case SIZE -> MessageCode.BREAKS_SIZE.with(numberOf(wave), excess(wave, problem));
            case HELPERS, PRIORITY, USE_CASE, ORDERING ->
                MessageCode.BREAKS_GROUP_ORDER.with(
                        placed, SentenceParts.groupConflict(problem, object, other), otherPlaced);
        };
        WaveTableRow row = firstRowOfUnit.get(graph.unitOf(object));
        boolean ofWave = broken.rule() == RuleViolation.Rule.SIZE;
        return new ReportedViolation(
                broken.rule().word(),
                detail.text(),
                ofWave ? null : graph.unit(object).id(),
                other == object ? null : graph.unit(other).id(),
                row == null ? null : row.wave(),
                row == null || row.line() == 0 || ofWave ? null : row.line());
    }

    private Message excess(int wave, PlanningProblem problem) {
        IntList members = IntArrayList.toList(asEarlierPlan.waves().get(wave).ids().stream()
                .mapToInt(id ->
                        problem.graph().objectOf(problem.finder().withId(id).getInt(0)))
                .filter(object -> object >= 0));
        PlanOptions options = problem.options();
        return members.size() > options.maxSize()
                ? MessageCode.TOO_MANY_OBJECTS.with(members.size(), options.maxSize())
                : WaveVolume.excess(WaveVolume.of(problem.graph(), members), options)
                        .orElseGet(MessageCode.TOO_MUCH::with);
    }

    private Message placed(Unit unit, int wave) {
        return wave == WaveAssignment.NONE
                ? MessageCode.OBJECT_IN_NO_WAVE.with(unit.name().qualified())
                : MessageCode.OBJECT_IN_WAVE.with(unit.name().qualified(), numberOf(wave));
    }

    /** A wave's number in the file. */
    private int numberOf(int wave) {
        return asEarlierPlan.numbers().getInt(wave);
    }

    private static int waveOf(WaveTableRow row) {
        return requireNonNull(row.wave());
    }

    private static ReportedViolation ofRow(Message detail, @Nullable String object, WaveTableRow row) {
        return new ReportedViolation(
                detail.code().jsonCode(), detail.text(), object, null, row.wave(), row.line() == 0 ? null : row.line());
    }
}

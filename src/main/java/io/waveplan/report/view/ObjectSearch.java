package io.waveplan.report.view;

import io.waveplan.estate.Definition;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.OptionFault;
import io.waveplan.estate.Unit;
import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.planning.steering.NamePattern;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.report.sections.PlannedObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.mutable.MutableInt;

/**
 * A search among a plan's objects. A match passes every filter, and passes a filter by any one of its values. An empty
 * filter passes all.
 */
public record ObjectSearch(List<String> names, Set<Integer> waves, Set<ObjectType> types, Set<Finding> findings) {

    /**
     * A page of the matches, whose cursor is a place in the deployment order. It reads the objects at most once, and
     * stops when no later one can change the result.
     *
     * @throws InvalidOptionException if a wave or type can't be one of this plan's
     */
    public Page<FoundObject> in(PlanSections plan, PageRequest request) {
        PlanStatistics statistics = plan.statistics();
        FindingDetector detector = new FindingDetector(plan.list(CycleSummary.class));
        Predicate<PlannedObject> filter = filter(statistics, detector);
        int lastWave = waves.isEmpty() ? Integer.MAX_VALUE : Collections.max(waves);
        int after = request.afterNumber(0);
        List<FoundObject> rest = new ArrayList<>();
        MutableInt position = new MutableInt();
        MutableInt matches = new MutableInt();
        plan.visit(PlannedObject.class, object -> {
            int order = position.incrementAndGet();
            if (filter.test(object)) {
                matches.increment();
                if (order > after && rest.size() <= request.limit()) {
                    rest.add(detector.describe(order, object));
                }
            }
            return isFiltered() ? object.partitionNumber() <= lastWave : rest.size() <= request.limit();
        });
        return request.page(
                rest, isFiltered() ? matches.intValue() : statistics.objects(), FoundObject::order, found -> found);
    }

    /** The filters alone, for objects that are in memory. */
    public Predicate<PlannedObject> filter(PlanStatistics plan, FindingDetector detector) {
        requireKnownWavesAndTypes(plan);
        List<ObjectNameFilter> nameFilters =
                names.stream().map(ObjectNameFilter::new).toList();
        Set<String> categories = types.stream().map(ObjectType::category).collect(Collectors.toSet());
        return object -> (waves.isEmpty() || waves.contains(object.partitionNumber()))
                && (categories.isEmpty() || categories.contains(object.category()))
                && (findings.isEmpty() || findings.stream().anyMatch(finding -> detector.has(object, finding)))
                && (nameFilters.isEmpty() || nameFilters.stream().anyMatch(name -> name.matches(object)));
    }

    private boolean isFiltered() {
        return !(names.isEmpty() && waves.isEmpty() && types.isEmpty() && findings.isEmpty());
    }

    private void requireKnownWavesAndTypes(PlanStatistics plan) {
        for (int wave : waves) {
            if (wave > plan.waves()) {
                throw new InvalidOptionException("wave", OptionFault.WAVE_AFTER_LAST, wave, plan.waves());
            }
        }
        for (ObjectType type : types) {
            if (!type.known() && !plan.byCategory().containsKey(type.category())) {
                throw new InvalidOptionException(
                        "type",
                        OptionFault.UNKNOWN_TYPE,
                        type.category(),
                        String.join(", ", plan.byCategory().keySet()));
            }
        }
    }

    /** Looks for a name: for text anywhere in it or, if the text has {@code *} or {@code ?}, as priority patterns do. */
    private static final class ObjectNameFilter {
        private static final int MAX_PARTS = 4;

        private final NamePattern pattern;
        private final boolean isPattern;

        ObjectNameFilter(String text) {
            this.pattern = new NamePattern(text);
            this.isPattern = NamePattern.hasWildcard(text);
        }

        boolean matches(PlannedObject object) {
            return isPattern
                    ? pattern.matchesAny(NamePattern.namesOf(unitOf(object)))
                    : Name.fold(object.name()).contains(pattern.folded());
        }

        private static Unit unitOf(PlannedObject object) {
            String file = Objects.requireNonNullElse(object.fileName(), "");
            Name name = object.name().equals(file) ? Name.of(file) : split(object.name());
            return Unit.of(object.id(), name, ObjectType.of(object.category())).definedBy(file, Definition.NONE);
        }

        /** A report keeps only the qualified name, so its parts are told by the dots before the signature. */
        private static Name split(String qualified) {
            String dotted = qualified.endsWith(")") ? StringUtils.substringBefore(qualified, '(') : qualified;
            String[] parts = StringUtils.splitPreserveAllTokens(dotted, ".", MAX_PARTS);
            return switch (parts.length) {
                case 2 -> new Name("", parts[0], "", parts[1], qualified);
                case 3 -> new Name(parts[0], parts[1], "", parts[2], qualified);
                case MAX_PARTS -> new Name(parts[0], parts[1], parts[2], parts[3], qualified);
                default -> new Name("", "", "", dotted, qualified);
            };
        }
    }
}

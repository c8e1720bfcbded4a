package io.waveplan.report.json;

import static io.waveplan.report.json.ReportSection.componentHolding;
import static java.util.Objects.requireNonNull;

import io.waveplan.report.sections.PlanMetadata;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.PlanStatistics;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * Reads the sections of a plan, whether it was just made or is stored. A section is named by its record, as in {@code
 * get(MissingUnits.class)}, and a list by the record of its rows, as in {@code forEach(Partition.class, ...)}.
 */
public abstract sealed class PlanSections permits PlanSections.InMemorySections, StoredSections {

    public static PlanSections of(PlanReport report) {
        return new InMemorySections(report);
    }

    /** The sections of a written report, which is opened anew for each. */
    public static PlanSections stored(IOSupplier<InputStream> json) {
        return new StoredSections(json);
    }

    /** A section that every plan has. */
    public abstract <T extends Record> T get(Class<T> section);

    /** A section that may be null, or newer than the plan. Its lists may stop after the given number of rows. */
    public abstract <T extends Record> @Nullable T find(Class<T> section, int maxRows);

    public PlanMetadata metadata() {
        return get(PlanMetadata.class);
    }

    public PlanStatistics statistics() {
        return get(PlanStatistics.class);
    }

    /** A section that is a list short enough to hold in memory. */
    public <T extends Record> List<T> list(Class<T> row) {
        List<T> rows = new ArrayList<>();
        forEach(row, rows::add);
        return rows;
    }

    /** Passes on the rows of a section that is a list, for as long as the visitor returns true. */
    public <T extends Record> void visit(Class<T> row, Predicate<T> visitor) {
        visitList(List.of(componentHolding(row, PlanReport.class)), row, visitor);
    }

    public <T extends Record> void forEach(Class<T> row, Consumer<T> action) {
        visit(row, always(action));
    }

    /** Passes on the rows of a list inside a section. */
    public <T> void forEach(Class<? extends Record> section, Class<T> row, Consumer<T> action) {
        visitList(
                List.of(componentHolding(section, PlanReport.class), componentHolding(row, section)),
                row,
                always(action));
    }

    /** The path leads from the report to the list. */
    abstract <T> void visitList(List<RecordComponent> path, Class<T> row, Predicate<T> visitor);

    private static <T> Predicate<T> always(Consumer<T> action) {
        return row -> {
            action.accept(row);
            return true;
        };
    }

    static final class InMemorySections extends PlanSections {
        private final PlanReport report;

        private InMemorySections(PlanReport report) {
            this.report = report;
        }

        @Override
        public <T extends Record> T get(Class<T> section) {
            return requireNonNull(find(section, Integer.MAX_VALUE));
        }

        @Override
        public <T extends Record> @Nullable T find(Class<T> section, int maxRows) {
            return section.cast(valueOf(componentHolding(section, PlanReport.class), report));
        }

        @Override
        <T> void visitList(List<RecordComponent> path, Class<T> row, Predicate<T> visitor) {
            Object value = report;
            for (RecordComponent component : path) {
                value = requireNonNull(valueOf(component, value));
            }
            for (Object element : (List<?>) value) {
                if (!visitor.test(row.cast(element))) {
                    return;
                }
            }
        }

        private static @Nullable Object valueOf(RecordComponent component, Object owner) {
            return Failable.call(() -> component.getAccessor().invoke(owner));
        }
    }
}

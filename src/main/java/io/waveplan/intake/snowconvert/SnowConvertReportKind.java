package io.waveplan.intake.snowconvert;

import io.waveplan.intake.sheets.SheetHeader;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reports that a plan is made from. Their columns vary with the version, so they are read by heading. */
enum SnowConvertReportKind {
    UNITS("TopLevelCodeUnits", "CodeUnit", "CodeUnitId"),
    REFERENCES("ObjectReferences", "Caller_CodeUnit_FullName", "Referenced_Element_FullName"),
    MISSING("MissingObjectReferences", "Caller_CodeUnit_FullName", "Referenced_Element_FullName"),
    ETL("ETL.Elements", "Subtype", "FileName");

    static final Set<String> VOCABULARY = Stream.of(values())
            .flatMap(kind -> Stream.of(kind.keyHeading, kind.otherHeading))
            .map(SheetHeader::key)
            .collect(Collectors.toUnmodifiableSet());

    final String title;
    final String keyHeading;
    final String otherHeading;

    SnowConvertReportKind(String title, String keyHeading, String otherHeading) {
        this.title = title;
        this.keyHeading = keyHeading;
        this.otherHeading = otherHeading;
    }

    /** The kind that a file's name states, as in {@code ObjectReferences.20260131.093000.csv}. */
    static Optional<SnowConvertReportKind> ofFileName(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(kind -> name.startsWith(kind.title.toLowerCase(Locale.ROOT) + "."))
                .findFirst();
    }

    /** The kind that a header shows, for a report that was renamed. */
    static Optional<SnowConvertReportKind> ofHeader(SheetHeader header) {
        if (REFERENCES.fits(header)) {
            return Optional.of(header.has("referencedelementtype") ? REFERENCES : MISSING);
        }
        if (UNITS.fits(header) && header.has("category") && header.has("conversionstatus")) {
            return Optional.of(UNITS);
        }
        return ETL.fits(header) && header.has("technology") ? Optional.of(ETL) : Optional.empty();
    }

    boolean fits(SheetHeader header) {
        return header.has(SheetHeader.key(keyHeading)) && header.has(SheetHeader.key(otherHeading));
    }
}

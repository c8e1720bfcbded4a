package io.waveplan;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import io.swagger.v3.core.converter.ModelConverter;
import io.waveplan.database.DatabaseTypes;
import java.time.Clock;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.NullMarked;

@AnalyzeClasses(packages = "io.waveplan", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
    /** Each may import only those after it. docs/architecture.md has the same list. */
    private static final List<String> LAYERS = List.of(
            "cli",
            "console",
            "execution",
            "projects",
            "waves",
            "platform",
            "report",
            "planning",
            "intake",
            "database",
            "sql",
            "graph",
            "paging",
            "estate");

    @ArchTest
    static final ArchRule EVERY_CLASS_IS_IN_A_LAYER =
            classes().that().resideOutsideOfPackage("io.waveplan").should().resideInAnyPackage(packages(LAYERS));

    @ArchTest
    static void importsPointDown(JavaClasses classes) {
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(layer, layer + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(0, layer)))
                    .check(classes);
        }
    }

    /** A package and its sub-package count as two. */
    @ArchTest
    static final ArchRule NO_PACKAGES_FORM_A_CYCLE =
            slices().matching("io.(**)").should().beFreeOfCycles();

    @ArchTest
    static final ArchRule THE_PLATFORM_KNOWS_NO_PLANS = noClasses()
            .that()
            .resideInAPackage("io.waveplan.platform..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(packages(List.of("report", "planning", "graph")));

    @ArchTest
    static final ArchRule ONLY_THE_SERVICE_KNOWS_SPRING = noClasses()
            .that()
            .resideInAnyPackage(packages(LAYERS.subList(LAYERS.indexOf("report"), LAYERS.size())))
            .or()
            .resideInAPackage("io.waveplan.cli..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("org.springframework..", "jakarta.servlet..");

    @ArchTest
    static final ArchRule PLANNING_AND_FILE_FORMATS_KNOW_NO_JDBC = noClasses()
            .that()
            .resideInAnyPackage(
                    packages(List.of("cli", "report", "planning", "intake", "sql", "graph", "paging", "estate")))
            .and()
            .resideOutsideOfPackage("io.waveplan.intake.catalog..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("java.sql..", "javax.sql..");

    @ArchTest
    static void nothingOutsideAVendorsPackageNamesIt(JavaClasses classes) {
        String[] vendors = DatabaseTypes.all().stream()
                .map(type -> type.getClass().getPackageName() + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideOutsideOfPackages(vendors)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(vendors)
                .orShould()
                .dependOnClassesThat()
                .resideInAPackage("org.postgresql..")
                .check(classes);
    }

    @ArchTest
    static final ArchRule TIME_COMES_FROM_A_CLOCK = noClasses()
            .should()
            .callMethodWhere(DescribedPredicate.describe(
                    "it is a now() of java.time that is given no Clock",
                    (JavaMethodCall call) -> call.getName().equals("now")
                            && call.getTargetOwner().getPackageName().equals("java.time")
                            && call.getTarget().getRawParameterTypes().stream()
                                    .noneMatch(type -> type.isEquivalentTo(Clock.class))))
            .orShould()
            .callMethod(System.class, "currentTimeMillis");

    @ArchTest
    static void noTwoClassesShareAName(JavaClasses classes) {
        var byName = classes.stream()
                .filter(type ->
                        !type.isAnonymousClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getSimpleName));
        assertThat(byName.values()).filteredOn(named -> named.size() > 1).isEmpty();
    }

    @ArchTest
    static final ArchRule PLANNING_DOES_NO_IO_AND_READS_NO_CLOCK = noClasses()
            .that()
            .resideInAnyPackage("io.waveplan.estate..", "io.waveplan.graph..", "io.waveplan.planning..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("java.nio.file..", "java.net..", "java.time..")
            .orShould()
            .callMethod(System.class, "nanoTime")
            .orShould()
            .callMethod(System.class, "currentTimeMillis");

    /** springdoc brings Jackson 2, whose classes have the same simple names as Jackson 3's. Only its own extensions need them. */
    @ArchTest
    static final ArchRule JACKSON_2_IS_NOT_USED = noClasses()
            .that()
            .areNotAssignableTo(ModelConverter.class)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("com.fasterxml.jackson.databind..", "com.fasterxml.jackson.core..");

    /** NullAway passes over a package that isn't marked. */
    @ArchTest
    static final ArchRule EVERY_PACKAGE_IS_NULL_MARKED = classes()
            .should(ArchCondition.from(DescribedPredicate.describe(
                    "be in a @NullMarked package",
                    (JavaClass type) -> type.getPackage().isAnnotatedWith(NullMarked.class))));

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "io.waveplan." + layer + "..").toArray(String[]::new);
    }
}

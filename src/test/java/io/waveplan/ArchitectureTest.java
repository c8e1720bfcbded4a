package io.waveplan;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import org.jspecify.annotations.NullMarked;

@AnalyzeClasses(packages = "io.waveplan", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {

    @ArchTest
    static final ArchRule IMPORTS_POINT_BACK_ALONG_THE_FLOW = layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitectureIgnoring("io.waveplan")
            .layer("estate")
            .definedBy("io.waveplan.estate..")
            .layer("intake")
            .definedBy("io.waveplan.intake..")
            .layer("graph")
            .definedBy("io.waveplan.graph..")
            .layer("planning")
            .definedBy("io.waveplan.planning..")
            .layer("analysis")
            .definedBy("io.waveplan.analysis..")
            .layer("export")
            .definedBy("io.waveplan.export..")
            .layer("scai")
            .definedBy("io.waveplan.scai..")
            .layer("where")
            .definedBy("io.waveplan.where..")
            .layer("memory")
            .definedBy("io.waveplan.memory..")
            .layer("access")
            .definedBy("io.waveplan.access..")
            .layer("platform")
            .definedBy("io.waveplan.platform..")
            .layer("waves")
            .definedBy("io.waveplan.waves..")
            .layer("connections")
            .definedBy("io.waveplan.connections..")
            .layer("projects")
            .definedBy("io.waveplan.projects..")
            .layer("views")
            .definedBy("io.waveplan.views..")
            .layer("ui")
            .definedBy("io.waveplan.ui..")
            .layer("execution")
            .definedBy("io.waveplan.execution..")
            .layer("cli")
            .definedBy("io.waveplan.cli..")
            .whereLayer("estate")
            .mayNotAccessAnyLayer()
            .whereLayer("intake")
            .mayOnlyAccessLayers("estate")
            .whereLayer("graph")
            .mayOnlyAccessLayers("estate")
            .whereLayer("planning")
            .mayOnlyAccessLayers("estate", "graph")
            .whereLayer("analysis")
            .mayOnlyAccessLayers("estate", "intake", "graph", "planning")
            .whereLayer("views")
            .mayOnlyAccessLayers("estate", "graph", "planning", "analysis")
            .whereLayer("export")
            .mayOnlyAccessLayers("estate", "intake", "planning", "analysis", "views")
            .whereLayer("platform")
            .mayOnlyBeAccessedByLayers("access", "connections", "waves", "projects", "execution", "ui")
            .whereLayer("scai")
            .mayOnlyAccessLayers("estate", "intake")
            .whereLayer("where")
            .mayNotAccessAnyLayer()
            .whereLayer("memory")
            .mayNotAccessAnyLayer()
            .whereLayer("access")
            .mayOnlyBeAccessedByLayers("connections", "waves", "projects", "execution", "ui")
            .whereLayer("waves")
            .mayOnlyBeAccessedByLayers("projects", "execution", "ui")
            .whereLayer("ui")
            .mayNotBeAccessedByAnyLayer()
            .whereLayer("cli")
            .mayNotBeAccessedByAnyLayer();

    @ArchTest
    static final ArchRule ONLY_THE_SERVICE_KNOWS_SPRING_HTTP_AND_SQL = noClasses()
            .that()
            .resideOutsideOfPackages(
                    "io.waveplan",
                    "io.waveplan.waves..",
                    "io.waveplan.ui..",
                    "io.waveplan.access..",
                    "io.waveplan.platform..",
                    "io.waveplan.connections..",
                    "io.waveplan.projects..",
                    "io.waveplan.execution..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("org.springframework..", "jakarta.servlet..", "java.sql..", "javax.sql..");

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

    /** springdoc brings Jackson 2, whose classes have the same simple names as Jackson 3's. */
    @ArchTest
    static final ArchRule JACKSON_2_IS_NOT_USED = noClasses()
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("com.fasterxml.jackson.databind..", "com.fasterxml.jackson.core..");

    /** NullAway passes over a package that isn't marked. */
    @ArchTest
    static final ArchRule EVERY_PACKAGE_IS_NULL_MARKED = classes()
            .should(ArchCondition.from(DescribedPredicate.describe(
                    "be in a @NullMarked package",
                    (JavaClass type) -> type.getPackage().isAnnotatedWith(NullMarked.class))));
}

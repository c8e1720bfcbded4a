package io.waveplan.intake;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestEstate;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ArchivesTest {
    private static final TestEstate ESTATE =
            estate().table("t").view("v").needs("t").procedure("p").needs("v");

    static Stream<Arguments> packings() throws IOException {
        Packed project = Packed.registry("deep/down/project/registry/", ESTATE)
                .add(
                        "deep/down/project/assessment/waves_analysis.json",
                        ESTATE.plan().toString())
                .add("deep/down/project/source/broken.json", "{")
                .add("deep/down/project/registry/._t.json", "resource fork")
                .add("__MACOSX/registry/t.json", "resource fork");
        return Stream.of(
                Arguments.of("p.zip", project.zip()),
                Arguments.of("p.tar", project.tar()),
                Arguments.of("P.TGZ", Packed.gzip(project.tar())),
                Arguments.of("misnamed.txt", project.zip()),
                Arguments.of(
                        "hidden.zip", Packed.registry(".scai/registry/", ESTATE).zip()),
                Arguments.of(
                        "windows.zip",
                        Packed.registry("project\\registry\\", ESTATE).zip()),
                Arguments.of("flat.zip", Packed.registry("", ESTATE).zip()),
                Arguments.of(
                        "climbing.zip",
                        Packed.registry("../../registry/", ESTATE).zip()),
                Arguments.of(
                        "nested.zip",
                        new Packed()
                                .add("inner.tar.gz", Packed.gzip(project.tar()))
                                .zip()),
                Arguments.of("lines.jsonl.gz", Packed.gzip(ESTATE.jsonLines().getBytes(UTF_8))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("packings")
    void everyPackingGivesTheSamePlan(String name, byte[] content) {
        assertThat(Plans.content(Plans.of(Plans.upload(name, content)))).isEqualTo(Plans.content(ESTATE.plan()));
    }

    static Stream<Arguments> archives() throws IOException {
        Packed registry = Packed.registry("registry/", ESTATE);
        return Stream.of(
                Arguments.of("p.zip", registry.zip()),
                Arguments.of("p.tar", registry.tar()),
                Arguments.of("p.tgz", Packed.gzip(registry.tar())));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("archives")
    void anArchiveThatIsCutAnywhereNeverGivesAPartialPlan(String name, byte[] whole) {
        for (int length = 0; length < whole.length; length += name.endsWith("tar") ? 64 : 1) {
            assertWholeOrRefused(name, Arrays.copyOf(whole, length));
        }
    }

    @Test
    void aDamagedEntryThatStillParsesIsCaughtByItsChecksum() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(0);
            zip.putNextEntry(new ZipEntry("registry/t.json"));
            zip.write("{\"id\": \"right\"}".getBytes(UTF_8));
        }
        byte[] damaged = bytes.toString(StandardCharsets.ISO_8859_1)
                .replace("right", "wrong")
                .getBytes(StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> Plans.of(Plans.upload("p.zip", damaged)))
                .hasMessageContaining("registry/t.json fails its checksum");
    }

    @Test
    void aWholeArchiveIsReadWhereverItsEndFallsInABuffer() throws IOException {
        for (int padding = 0; padding < 600; padding += 7) {
            byte[] zip =
                    Packed.registry("a".repeat(padding) + "/registry/", ESTATE).zip();

            assertThatPlan(Plans.of(Plans.upload("p.zip", zip))).deploysExactly("t", "v", "p");
        }
    }

    @Test
    void anEmptyArchiveListsWhatWasLookedFor() {
        assertThatThrownBy(() -> Plans.of(Plans.upload("empty.zip", new Packed().zip())))
                .hasMessageContaining("the input is empty")
                .hasMessageContaining("registry/<id>.json");
    }

    @Test
    void inputPastALimitIsRefused() throws IOException {
        byte[] zip = Packed.registry("registry/", ESTATE).zip();
        Input input = Plans.upload("p.zip", new Packed().add("inner.zip", zip).zip());

        Map.of(
                        new InputLimits(100, 5, 10, 10), "100 bytes once unpacked",
                        new InputLimits(10_000, 1, 10, 10), "1 archives inside each other",
                        new InputLimits(10_000, 5, 2, 10), "2 units",
                        new InputLimits(10_000, 5, 10, 1), "1 dependencies")
                .forEach((limits, named) -> assertThatThrownBy(() -> EstateReader.read(input, limits, count -> {}))
                        .hasMessageContaining(named));
    }

    private static void assertWholeOrRefused(String name, byte[] content) {
        try {
            assertThatPlan(Plans.of(Plans.upload(name, content))).deploysExactly("t", "v", "p");
        } catch (InvalidInputException e) {
            assertThat(e.code()).as(e.getMessage()).isIn(InputFault.BROKEN_ARCHIVE, InputFault.NO_OBJECTS);
        }
    }
}

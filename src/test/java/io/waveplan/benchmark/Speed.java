package io.waveplan.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.Api.Form;
import io.waveplan.testing.Finished;
import io.waveplan.testing.Jar;
import io.waveplan.testing.Shape;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import tools.jackson.core.json.JsonFactory;

/** Times each way of using Waveplan, from the request to the last byte of the answer, beside its floor. */
record Speed(Jar jar, Api api, Estates estates) {
    private static final int USUAL_SIZE = 35_000;

    /** Runs a part of the benchmark against a new service that has been warmed up. */
    static void with(Jar jar, Estates estates, IOConsumer<Speed> part) throws IOException {
        try (Jar.Service service = jar.serve(List.of(), "--waveplan.project-roots=" + estates.folder())) {
            Speed speed = new Speed(jar, service.api(), estates);
            for (int round = 0; round < 8; round++) {
                speed.plan(estates.project(Shape.WAREHOUSE, USUAL_SIZE));
            }
            part.accept(speed);
        }
    }

    void interfaces(List<Integer> sizes, Path snowflakeScript) throws IOException {
        Table table = new Table(
                "Interfaces", "Objects", "`projectPath`", "Upload, zip", "Upload, JSON Lines", "GET", "Command line");
        for (int size : sizes) {
            Path project = estates.project(Shape.WAREHOUSE, size);
            Answer stored = plan(project);
            table.row(
                    size,
                    beside(() -> plan(project), () -> Floor.read(project)),
                    upload(estates.zip(size)),
                    upload(estates.jsonLines(size)),
                    fetch(stored, ""),
                    beside(
                            () -> commandLine("plan", project, "--output", "plan.json"),
                            () -> succeed(floorProcess(project))));
        }
        if (snowflakeScript != null) {
            besideSnowflake(snowflakeScript);
        }
    }

    void shapes() throws IOException {
        Table table = new Table("Worst cases", "Shape, 200,000 objects", "`projectPath`");
        for (Shape shape : EnumSet.range(Shape.CHAIN, Shape.ISOLATED)) {
            Path project = estates.project(shape, 200_000);
            table.row(shape.name().toLowerCase(Locale.ROOT), beside(() -> plan(project), () -> Floor.read(project)));
        }
    }

    void formats() throws IOException {
        Table table = new Table(
                "Other formats",
                "Objects",
                "CSV tables",
                "xlsx tables",
                "SnowConvert",
                "dbt",
                "CSV export",
                "xlsx export",
                "Object search");
        for (int size : List.of(USUAL_SIZE, 10 * USUAL_SIZE)) {
            List<Object> cells = new ArrayList<>(List.of(size));
            for (Path input : List.of(
                    estates.rewritten(size, "tables", EstateFiles::tables),
                    estates.rewritten(size, "tables.xlsx", EstateFiles::workbook),
                    estates.rewritten(size, "snowconvert", EstateFiles::snowConvert),
                    estates.rewritten(size, "manifest.json", EstateFiles::manifest))) {
                cells.add(beside(() -> plan(input), () -> Floor.read(input)));
            }
            Answer stored = plan(estates.jsonLines(size));
            for (String call : List.of("/export?format=csv", "/export?format=xlsx", "/objects?name=ab")) {
                cells.add(fetch(stored, call));
            }
            table.row(cells.toArray());
        }
    }

    private void besideSnowflake(Path script) throws IOException {
        Path reports = estates.rewritten(USUAL_SIZE, "snowconvert", EstateFiles::snowConvert);
        Path project = estates.project(Shape.WAREHOUSE, USUAL_SIZE);
        double[] ours = Timing.medians(() -> plan(project), () -> plan(reports));
        double theirs = Timing.once(() -> succeed(new ProcessBuilder(
                "python3", script.toString(),
                "--objects", reports.resolve("TopLevelCodeUnits.NA.csv").toString(),
                "--references", reports.resolve("ObjectReferences.NA.csv").toString(),
                "--output", estates.folder().resolve("snowflake").toString())));
        new Table(
                        "Snowflake's script",
                        "Objects",
                        "Script",
                        "Waveplan, from the registry",
                        "Waveplan, from the same reports")
                .row(
                        USUAL_SIZE,
                        Table.millis(theirs),
                        Table.times(theirs / ours[0]) + " faster",
                        Table.times(theirs / ours[1]) + " faster");
    }

    private String upload(Path file) throws IOException {
        Form form = new Form().file(file.getFileName().toString(), Files.readAllBytes(file));
        return beside(() -> expect(201, api.sendAndWait(api.post(form))), () -> Floor.read(file));
    }

    /** The floor of reading from a stored plan is tokenising it. */
    private String fetch(Answer stored, String call) throws IOException {
        return beside(
                () -> expect(200, api.get(stored.header("Location") + call)), () -> Floor.tokenise(stored.body()));
    }

    Answer plan(Path input) {
        return expect(201, api.sendAndWait(api.post("{'projectPath': '" + input + "'}")));
    }

    void commandLine(Object... arguments) {
        succeed(jar.command(List.of(), arguments));
    }

    private static String beside(Timing.Work work, Timing.Work floor) throws IOException {
        double[] medians = Timing.medians(work, floor);
        return Table.beside(medians[0], medians[1]);
    }

    static Answer expect(int status, Answer answer) {
        assertThat(answer.status()).as(() -> answer.text("detail")).isEqualTo(status);
        return answer;
    }

    private static void succeed(ProcessBuilder command) {
        Finished run = Finished.run(command);
        assertThat(run.exitCode()).as(run.err()).isZero();
    }

    private ProcessBuilder floorProcess(Path project) {
        String classPath = Stream.of(Floor.class, JsonFactory.class)
                .map(type ->
                        type.getProtectionDomain().getCodeSource().getLocation().getPath())
                .collect(Collectors.joining(File.pathSeparator));
        return new ProcessBuilder(
                jar.command(List.of()).command().get(0), "-cp", classPath, Floor.class.getName(), project.toString());
    }
}

package io.waveplan.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.paging.PageRequest;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.view.Finding;
import io.waveplan.report.view.LinkResolver;
import io.waveplan.report.view.PlanView;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.exceptions.TemplateOutputException;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.templateresolver.ClassLoaderTemplateResolver;

/** Writes the console's views of a plan as one file, which loads nothing. What a plan has too much of is left out. */
public final class HtmlReport {
    /** An object's own page takes about 5 kB, and its row about 100 bytes. */
    private static final int MAX_OBJECTS_WITH_PAGES = 500;

    private static final int MAX_OBJECTS_LISTED = 60_000;
    private static final int MAX_OBJECTS_PRINTED = 1000;
    private static final int MAX_WAVES = 2000;
    private static final int MAX_CYCLES = 40;
    private static final int MAX_BLOCKERS = 200;
    private static final int MAX_NEIGHBOURS = 20;

    private static final String GENERATOR_TAG = "<meta name=\"generator\" content=\"Waveplan\">";
    private static final String STYLE = resource("/static/console/assets/base.css")
            + resource("/static/console/assets/plan.css")
            + resource("/templates/report/report.css");
    private static final String SCRIPT =
            resource("/templates/report/report.js") + resource("/static/console/assets/map.js");
    private static final String POLICY =
            "default-src 'none'; style-src '%s'; script-src '%s'; base-uri 'none'; form-action 'none'"
                    .formatted(hashOf(STYLE), hashOf(SCRIPT));
    private static final TemplateEngine TEMPLATES = templates();

    private HtmlReport() {}

    public static void write(PlanView plan, OutputStream out) throws IOException {
        int objects = plan.statistics().objects();
        AnchorLinks anchors = new AnchorLinks(plan, objects <= MAX_OBJECTS_WITH_PAGES);
        Context context = new Context(Locale.ENGLISH, TemplateHelper.variables(plan, anchors));
        context.setVariable("policy", POLICY);
        context.setVariable("style", STYLE);
        context.setVariable("script", SCRIPT);
        context.setVariable("listsObjects", objects <= MAX_OBJECTS_LISTED);
        context.setVariable("printsObjects", objects <= MAX_OBJECTS_PRINTED);
        context.setVariable("waves", PageRequest.first(MAX_WAVES).slice(plan.waves()));
        context.setVariable("cycles", PageRequest.first(MAX_CYCLES).slice(plan.cycles()));
        context.setVariable("blockers", PageRequest.first(MAX_BLOCKERS).slice(plan.blockers()));
        context.setVariable("explanations", anchors.hasPages ? explanations(plan) : List.of());
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        try {
            TEMPLATES.process("report/report", context, writer);
        } catch (TemplateOutputException e) {
            throw new IOException(e.getCause());
        }
    }

    /** Whether a file starts as a report does. */
    public static boolean isReport(Path file) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            return new String(content.readNBytes(200), UTF_8).contains(GENERATOR_TAG);
        }
    }

    private static List<Explanation> explanations(PlanView plan) {
        PageRequest nearest = PageRequest.first(MAX_NEIGHBOURS);
        return plan.waves().stream()
                .flatMap(wave -> wave.partition().deploymentOrder().stream())
                .map(id -> plan.explainer().explain(id, nearest, nearest))
                .toList();
    }

    private record AnchorLinks(PlanView plan, boolean hasPages) implements LinkResolver {
        @Override
        public String waves() {
            return "#waves";
        }

        @Override
        public String wave(int number) {
            return number <= MAX_WAVES ? "#wave-" + number : waves();
        }

        @Override
        public String cycles() {
            return "#cycles";
        }

        @Override
        public @Nullable String cycle(int number) {
            return number <= MAX_CYCLES ? "#cycle-" + number : null;
        }

        @Override
        public String blockers() {
            return "#blockers";
        }

        @Override
        public String changes() {
            return "#changes";
        }

        @Override
        public @Nullable String object(String id) {
            return hasPages && plan.find(id) != null ? "#object-" + plan.unitOf(id) : null;
        }

        @Override
        public @Nullable String objects(Finding finding) {
            return null;
        }
    }

    /** The console's kind of engine, so that expressions mean the same. It needs no Spring context. */
    private static TemplateEngine templates() {
        ClassLoaderTemplateResolver resolver = new ClassLoaderTemplateResolver(HtmlReport.class.getClassLoader());
        resolver.setPrefix("templates/");
        resolver.setSuffix(".html");
        resolver.setCharacterEncoding(UTF_8.name());
        TemplateEngine engine = new SpringTemplateEngine();
        engine.setTemplateResolver(resolver);
        return engine;
    }

    /** A browser hashes the text once its line ends are line feeds. */
    private static String resource(String name) {
        return Uncheck.get(() -> IOUtils.toString(Objects.requireNonNull(HtmlReport.class.getResource(name)), UTF_8))
                .replace("\r\n", "\n");
    }

    private static String hashOf(String text) {
        return "sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(text));
    }
}

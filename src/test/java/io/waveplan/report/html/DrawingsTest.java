package io.waveplan.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.Estate;
import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.paging.PageRequest;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.report.PlanPipeline;
import io.waveplan.report.StartingPoint;
import io.waveplan.report.explain.Explainer;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.view.DisplayFormat;
import io.waveplan.report.view.Finding;
import io.waveplan.report.view.LinkResolver;
import io.waveplan.report.view.PlanView;
import io.waveplan.report.view.PlanWaveView;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Shape;
import io.waveplan.testing.TestEstate;
import java.awt.Rectangle;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DrawingsTest {
    private static final LinkResolver NOWHERE = new LinkResolver() {
        @Override
        public String waves() {
            return "";
        }

        @Override
        public String wave(int number) {
            return "wave " + number;
        }

        @Override
        public String cycles() {
            return "";
        }

        @Override
        public String cycle(int number) {
            return "";
        }

        @Override
        public String blockers() {
            return "";
        }

        @Override
        public String changes() {
            return "";
        }

        @Override
        public String object(String id) {
            return id;
        }

        @Override
        public String objects(Finding finding) {
            return "";
        }
    };

    @ParameterizedTest
    @EnumSource(Shape.class)
    void everyWaveIsOnTheMapAndNoBoxCoversAnother(Shape shape) throws IOException {
        for (int maxSize : List.of(2, 20, 200)) {
            TemplateHelper show = helperFor(shape.estate(600, 1), Plans.options(null, maxSize, List.of(), null));
            PlanView plan = show.plan();

            assertThat(show.waveMap().drawing().boxes())
                    .extracting(box -> box.label().href())
                    .containsExactlyInAnyOrderElementsOf(plan.waves().stream()
                            .map(wave -> "wave " + wave.number())
                            .toList());
            assertBoxesFitWithoutOverlap(show.waveMap().drawing());
            plan.cycles().forEach(cycle -> assertBoxesFitWithoutOverlap(show.cycleDrawing(cycle)));
            for (PlanWaveView wave : plan.waves()) {
                String id = wave.partition().deploymentOrder().get(0);
                assertBoxesFitWithoutOverlap(show.neighbourhood(wave));
                Explanation object = plan.explainer().explain(id, PageRequest.first(25), PageRequest.first(25));
                assertBoxesFitWithoutOverlap(show.neighbourhood(object));
                assertBoxesFitWithoutOverlap(show.verticalNeighbourhood(object));
            }
        }
    }

    @Test
    void theMapLeavesOutAWaitThatOthersImply() throws IOException {
        TemplateHelper show = helperFor(TestEstate.estate()
                .table("t")
                .view("v")
                .needs("t")
                .procedure("p")
                .needs("t", "v"));

        assertThat(show.plan().wave(3).waitsFor()).containsExactly(1, 2);
        assertThat(show.waveMap().drawing().arrows())
                .extracting(Drawing.Arrow::cssClass)
                .containsExactly("critical", "critical");
    }

    @Test
    void aCycleMarksJustItsDeferredNeed() throws IOException {
        TemplateHelper show = helperFor(TestEstate.estate()
                .table("a")
                .needs("b")
                .table("b")
                .needs("c")
                .table("c")
                .needs("a"));
        CycleSummary cycle = show.plan().cycles().get(0);
        Drawing drawing = show.cycleDrawing(cycle);

        assertThat(drawing.boxes()).extracting(box -> box.label().href()).isEqualTo(cycle.nodes());
        assertThat(drawing.arrows()).extracting(Drawing.Arrow::cssClass).containsExactly("deferred", "", "");
    }

    @Test
    void aHubShowsAFewOfItsUsersAndCountsTheRest() throws IOException {
        TemplateHelper show = helperFor(TestEstate.estate().table("hub").many(100, "view", "v", "hub"));
        Explanation hub = show.plan().explainer().explain("hub", PageRequest.first(25), PageRequest.first(25));
        Drawing drawing = show.neighbourhood(hub);

        assertThat(drawing.boxes()).hasSize(9);
        assertThat(drawing.captions()).extracting(Drawing.Caption::text).contains("and 92 more, direct or not");
        assertThat(show.verticalNeighbourhood(hub).captions())
                .extracting(Drawing.Caption::text)
                .containsExactly("Needed by", "and 95 more, direct or not");
    }

    @ParameterizedTest
    @CsvSource({
        "db.s.table, db.s.table",
        "warehouse.s.table, s.table",
        "s.a_very_long_name, s.a_…_name",
        "😀😀😀😀😀😀😀😀😀😀😀, 😀😀😀😀…😀😀😀😀😀"
    })
    void aLongNameLosesItsOuterPartsAndThenItsMiddle(String name, String shown) {
        assertThat(BoxLabel.shortened(name, 10)).isEqualTo(shown);
    }

    @Test
    void numbersAreWrittenAsRanges() {
        assertThat(new DisplayFormat().ranges(List.of(1, 2, 3, 7, 9, 10, 12), 2))
                .isEqualTo("1–3, 7 and 3 more");
    }

    private static void assertBoxesFitWithoutOverlap(Drawing drawing) {
        Rectangle frame = new Rectangle(drawing.width(), drawing.height());
        List<Rectangle> taken = new ArrayList<>();
        for (Drawing.Box box : drawing.boxes()) {
            Rectangle place = new Rectangle(box.x(), box.y(), box.width(), box.height());
            assertThat(frame.contains(place) && taken.stream().noneMatch(place::intersects))
                    .as("%s", box)
                    .isTrue();
            taken.add(place);
        }
    }

    private static TemplateHelper helperFor(TestEstate estate) throws IOException {
        return helperFor(EstateLoader.of(estate.input()), PlanOptions.DEFAULT);
    }

    private static TemplateHelper helperFor(Estate estate, PlanOptions options) throws IOException {
        return helperFor((limits, progress) -> new ReadResult(estate, "tables", List.of(), 1, List.of()), options);
    }

    private static TemplateHelper helperFor(EstateLoader source, PlanOptions options) throws IOException {
        PlanPipeline.PlanAndReport result = new PlanPipeline(
                        "id", source, options, InputLimits.DEFAULT, StartingPoint.FRESH, Clock.systemUTC())
                .run(progress -> {});
        return new TemplateHelper(PlanView.of(PlanSections.of(result.report()), new Explainer(result.plan())), NOWHERE);
    }
}

package io.waveplan.console.plans;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.report.view.Finding;
import io.waveplan.report.view.LinkResolver;
import java.net.URLEncoder;

/** The addresses of a run's pages. */
record PlanLinks(String runId) implements LinkResolver {

    public String home() {
        return "/console/plans/" + runId;
    }

    @Override
    public String waves() {
        return home() + "/waves";
    }

    @Override
    public String wave(int number) {
        return waves() + "/" + number;
    }

    @Override
    public String cycles() {
        return home() + "/cycles";
    }

    @Override
    public String cycle(int number) {
        return cycles() + "/" + number;
    }

    @Override
    public String blockers() {
        return home() + "/blockers";
    }

    @Override
    public String changes() {
        return home() + "/changes";
    }

    /** An id may hold a slash, so it goes in the query. */
    @Override
    public String object(String id) {
        return home() + "/object?id=" + URLEncoder.encode(id, UTF_8);
    }

    @Override
    public String objects(Finding finding) {
        return home() + "/objects?finding=" + finding.word();
    }
}

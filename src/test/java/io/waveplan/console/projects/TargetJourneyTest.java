package io.waveplan.console.projects;

import static io.waveplan.testing.TestProject.ok;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Browser;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A rehearsal leaves a key undone, and the project then goes live, in Chromium. */
class TargetJourneyTest {
    @Test
    void aFailedKeyIsSkippedAndRunAndTheTargetIsChanged(@TempDir Path folder) throws Exception {
        Browser browser = Browser.get();
        TestDatabase source = TestDatabase.create("old").run("""
                create table p (id int primary key); create table c (p int references p);
                set session_replication_role = replica; insert into c values (2)""");
        TestDatabase rehearsal = TestDatabase.create("rehearsal");
        TestDatabase live = TestDatabase.create("live");
        try (OwnService service = OwnService.start(folder, source.setting(), rehearsal.setting(), live.setting())) {
            TestRun run = TestRun.of(service.api(), source, rehearsal).inOneWave();
            run.run(1);
            ok(run.project().complete("validateData", "public.c"));
            String project = service.api()
                    .request("/console/projects/" + run.project().code())
                    .build()
                    .uri()
                    .toString();

            browser.open(project + "/waves/1/run");
            browser.shows(".failures", "Deferred statements");
            browser.click("Skip…");
            browser.shows("#deferred", "FOREIGN KEY");
            browser.type("reason", "The orphans stay");
            browser.click("Skip them");
            browser.shows("#deferred", "are skipped");
            run.awaitRun(1, "done"::equals);
            browser.click("Take back the skip");
            browser.shows("#deferred", "The target lacks");
            browser.open(project);
            browser.shows(".notice.warn", "deferred statements");
            browser.click("1 object");
            browser.click("public.c");
            rehearsal.run("insert into p values (2)");
            browser.click("Run them");
            browser.driver().switchTo().alert().accept();
            browser.shows("#resting header .badge", "Done");

            browser.open(project + "/identity");
            browser.click("Target");
            browser.find("#connection [value=live]").click();
            browser.click("Show what changes");
            browser.shows(".preview", live.value("select current_database()"));
            browser.click("Change the target");
            browser.shows("[role=status]", "The target is changed");
            assertThat(run.project().stateOf(1)).isEqualTo("approved");
            browser.finish();
        }
    }
}

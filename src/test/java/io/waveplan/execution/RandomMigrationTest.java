package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.target.LossKind;
import io.waveplan.testing.Api;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Random schemas, moved between two PostgreSQL databases under random ordinary choices. A project is completed only if
 * its target equals its source.
 *
 * <p>{@code -Dseeds=100 -Dseeds.from=1} runs more. With {@code -Dpg_dump=PATH}, full dumps are compared too, and are the
 * scripts that catalogs are read from. The server that Maven fetches comes without that program.
 */
class RandomMigrationTest {
    private static final int SEEDS = Integer.getInteger("seeds", 3);
    private static final int FIRST_SEED = Integer.getInteger("seeds.from", 2);
    private static final String PG_DUMP = System.getProperty("pg_dump");
    private static final TestDatabase HOME = TestDatabase.create("home");
    private static final String OWNER = HOME.value("select current_database()");
    private static final TestDatabase SOURCE = named("old");
    private static final TestDatabase TARGET = named("new");
    private static final TestDatabase REHEARSAL = named("rehearsal");

    /** Each finds statements that would damage the target. Some don't suit the table that they are tried on. */
    private static final List<String> DAMAGES = List.of(
            "select format('delete from only %s where id = 2', oid::regclass) from pg_class where relkind = 'r' and oid >= 16384",
            "select format('insert into %s (id) values (5)', oid::regclass) from pg_class where relkind = 'r' and oid >= 16384",
            """
            select format('update only %s t set %2$I = (select %2$I from only %1$s where id = 1) where id = 3', oid::regclass, attname)
            from pg_class join pg_attribute on attrelid = oid where relkind = 'r' and oid >= 16384 and attnum > 1""",
            "select format('alter table %s drop constraint %I', conrelid::regclass, conname) from pg_constraint where oid >= 16384 and conrelid > 0",
            "select format('alter table %s add check (id < 999)', oid::regclass) from pg_class where relkind = 'r' and oid >= 16384",
            "select format('select lo_put(%s, 0, ''?'')', oid) from pg_largeobject_metadata");

    /** The tables in which an inherited column follows one of their own, which no CREATE can repeat, and their heirs. */
    private static final String REORDERED = """
            with recursive heirs as (select inhrelid, inhparent from pg_inherits join pg_class on oid = inhrelid where not relispartition),
            reordered (oid) as (
                select inhrelid from heirs join pg_attribute own on own.attrelid = inhrelid join pg_attribute later using (attrelid)
                where own.attnum > 0 and own.attinhcount = 0 and not own.attisdropped
                  and later.attnum > own.attnum and later.attinhcount > 0 and not later.attisdropped
                union select inhrelid from heirs join reordered on oid = inhparent)
            select oid::regclass from reordered""";

    private static OwnService service;

    @BeforeAll
    static void start(@TempDir Path folder) {
        HOME.run("create role %s login".formatted(OWNER));
        // Row security binds an owner who is no superuser.
        service = OwnService.start(
                folder,
                SOURCE.setting(),
                TARGET.setting(),
                TARGET.setting().replace(".new.", ".owned.").replace("user=postgres", "user=" + OWNER),
                REHEARSAL.setting(),
                "db-scheduler.polling-interval=200ms");
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void aProjectIsCompletedOnlyIfItsTargetEqualsItsSource() throws Exception {
        List<String> wrong = new ArrayList<>();
        List<String> unfinished = new ArrayList<>();
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            Migration migration = new Migration(seed);
            migration.runAll();
            if (!isCompleted(migration.project)) {
                unfinished.add(migration.toString());
            } else if (!migration.differences().isEmpty()) {
                wrong.add(migration + "\n  " + String.join("\n  ", migration.differences()));
            }
        }
        System.out.printf(
                "%d of %d weren't completed.%n%s%n%s%n",
                unfinished.size(), SEEDS, String.join("\n", unfinished), String.join("\n", wrong));

        assertThat(wrong).isEmpty();
        assertThat(unfinished).hasSizeLessThanOrEqualTo(SEEDS / 3);
    }

    /** Others have brought the objects and rows, and have reported that. */
    @Test
    void aDamagedValueRowOrConstraintIsCaught() throws Exception {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + (SEEDS + 2) / 3; seed++) {
            Random random = new Random(new Random(seed).nextLong());
            recreate(SOURCE, "template0");
            RandomSchema.fill(SOURCE, random, 12);
            recreate(REHEARSAL, OWNER + SOURCE.name());
            recreate(TARGET, OWNER + REHEARSAL.name());
            TestRun whole = validated();
            assertThat(isCompleted(whole.project()))
                    .as(seed + " " + whole.unfinished(1))
                    .isTrue();
            for (String kind : DAMAGES) {
                List<String> damages = new ArrayList<>(SOURCE.column(kind + " order by 1"));
                Collections.shuffle(damages, random);
                for (String damage : damages) {
                    if (damages(damage)) {
                        assertThat(isCompleted(validated().project()))
                                .as(seed + ": " + damage)
                                .isFalse();
                        break;
                    }
                }
            }
        }
    }

    /** Runs a statement on a new copy of the source, and says whether that changed it. */
    private static boolean damages(String statement) {
        recreate(TARGET, OWNER + REHEARSAL.name());
        try (Connection target = DriverManager.getConnection(TARGET.url())) {
            target.createStatement().execute(statement);
        } catch (SQLException e) {
            return false;
        }
        return !TARGET.rows().equals(SOURCE.rows()) || !TARGET.definitions().equals(SOURCE.definitions());
    }

    private static TestRun validated() {
        TestRun run = TestRun.of(service.api(), SOURCE, TARGET).inOneWave();
        ok(run.project().post("/waves/1/start"));
        for (String task : List.of("deploy", "migrateData")) {
            List<String> ids = run.project().all("/objects").stream()
                    .filter(object -> object.get("task").asString().equals(task))
                    .map(object -> object.get("id").asString())
                    .toList();
            Map<String, Object> report = Map.of("status", "advance", "task", task, "outcome", "completed", "ids", ids);
            ok(service.api()
                    .send(service.api()
                            .request(
                                    "POST",
                                    "/projects/%s/transitions"
                                            .formatted(run.project().code()),
                                    Plans.JSON.writeValueAsString(report))));
        }
        run.run(1);
        run.project().post("/waves/1/stop");
        return run;
    }

    private static boolean isCompleted(TestProject project) {
        return project.get("").get("state").asString().equals("completed");
    }

    private static void recreate(TestDatabase database, String template) {
        String name = OWNER + database.name();
        HOME.run(
                "drop database if exists %s with (force)".formatted(name),
                "create database %s owner %s template %s".formatted(name, OWNER, template));
    }

    private static TestDatabase named(String name) {
        return new TestDatabase(name, HOME.url().replace(OWNER, OWNER + name));
    }

    private static String dump(TestDatabase database, String... options) throws IOException, InterruptedException {
        Process program = new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        PG_DUMP,
                                        "--no-owner",
                                        "--no-privileges",
                                        database.url().substring("jdbc:".length())),
                                Stream.of(options))
                        .toList())
                .redirectErrorStream(true)
                .start();
        String dump = new String(program.getInputStream().readAllBytes(), UTF_8);
        assertThat(program.waitFor()).as(dump).isZero();
        return dump;
    }

    /** One project, with the choices that its seed makes. */
    private static final class Migration {
        private final Random random;
        private final List<String> story = new ArrayList<>();
        private final TestProject project;
        private final TestRun run;
        private final Map<String, String> connections = new HashMap<>();
        private final int waves;

        /** The tables whose columns may come in another order, as the project has accepted that loss. */
        private List<String> reordered = List.of();

        Migration(int seed) throws Exception {
            random = new Random(new Random(seed).nextLong());
            Stream.of(SOURCE, TARGET, REHEARSAL).forEach(database -> recreate(database, "template0"));
            String script = RandomSchema.fill(SOURCE, random, 25);
            project = new TestProject(service.api(), "SEED-" + seed, null);
            run = new TestRun(project, SOURCE, TARGET);
            story.add("seed " + seed);
            String label =
                    choose("'source': 'PostgreSQL',", "'source': 'PostgreSQL 15',", "'source': 'The old Oracle',", "");
            String charter =
                    "{%s 'name': 'A move', 'code': '%s', 'target': 'postgresql'}".formatted(label, project.code());
            ok(service.api().send(service.api().request("POST", "/projects", charter.replace('\'', '"'))));
            if (choose("catalog by connection", "catalog by scripts").endsWith("connection")) {
                ok(project.send("PUT", "/catalog", "{'connection': 'old'}"));
                if (choose("source named", "source by default").endsWith("named")) {
                    connections.put("source", "old");
                }
            } else {
                String text = PG_DUMP == null ? script : dump(SOURCE, "--schema-only");
                // For whoever looks into a failure.
                Files.writeString(Path.of("target", "seed-" + seed + ".sql"), text);
                ok(project.upload("", new Api.Form().file("schema.sql", text.getBytes(UTF_8))));
                connections.put("source", "old");
            }
            // A materialized view shows what its owner may see, so both sides need the same kind of owner.
            boolean seesLess = !SOURCE.column(
                            "select 1 from pg_class m, pg_class t where m.relkind = 'm' and t.relforcerowsecurity")
                    .isEmpty();
            connections.put("target", seesLess ? "new" : choose("new", "owned", "owned"));
            project.generate(", 'ordering': '%s', 'minSize': 2, 'maxSize': %s"
                    .formatted(choose("level", "category", "dependency", "none"), choose("4", "12", "80")));
            waves = project.waves().size();
            for (int wave = 1; wave <= waves; wave++) {
                project.approve(wave);
            }
        }

        void runAll() {
            String detour = choose("straight", "a run repeated", "a run stopped", "the target changed");
            if (detour.equals("the target changed")) {
                Map<String, String> rehearsal = new HashMap<>(connections);
                rehearsal.put("target", REHEARSAL.name());
                Api.Answer rehearsed = start(1, rehearsal);
                if (rehearsed.status() == 409) {
                    story.add("the rehearsal was refused: " + rehearsed.json());
                    return;
                }
                run.settled(1);
                assertThat(start(1, connections).status()).isEqualTo(409);
                ok(project.send(
                        "POST",
                        "/target",
                        "{'connection': '%s', 'confirm': true}".formatted(connections.get("target"))));
            }
            for (int wave = 1; wave <= waves; wave++) {
                if (detour.equals("a run stopped") && start(wave, connections).status() != 409) {
                    project.post("/waves/" + wave + "/stop");
                    run.settled(wave);
                }
                if (!runToItsEnd(wave) || (detour.equals("a run repeated") && !runToItsEnd(wave))) {
                    return;
                }
            }
        }

        List<String> differences() throws IOException, InterruptedException {
            List<String> source = factsOf(SOURCE);
            List<String> target = factsOf(TARGET);
            return Stream.concat(
                            source.stream()
                                    .filter(fact ->
                                            Collections.frequency(source, fact) > Collections.frequency(target, fact))
                                    .map("lost: "::concat),
                            target.stream()
                                    .filter(fact ->
                                            Collections.frequency(target, fact) > Collections.frequency(source, fact))
                                    .map("added: "::concat))
                    .toList();
        }

        @Override
        public String toString() {
            return String.join("; ", story);
        }

        /** A dump's rows come in any order, and some of its lines hold a random key. */
        private List<String> factsOf(TestDatabase database) throws IOException, InterruptedException {
            Stream<String> dumped = PG_DUMP == null
                    ? Stream.empty()
                    : dump(
                                    database,
                                    reordered.stream()
                                            .map("--exclude-table-data="::concat)
                                            .toArray(String[]::new))
                            .lines()
                            .filter(line -> !line.matches("|--|\\\\(un)?restrict .*"));
            List<String> facts = Stream.of(database.definitions().stream(), database.rows().stream(), dumped)
                    .flatMap(some -> some)
                    .collect(Collectors.toCollection(ArrayList::new));
            reordered.forEach(table -> putColumnsInOrderOfNames(facts, database, table));
            return facts;
        }

        /** Takes each column's position out of the facts, and has the rows with their columns in the order of their names. */
        private static void putColumnsInOrderOfNames(List<String> facts, TestDatabase database, String table) {
            String columns = "from pg_attribute where attrelid = $t$%s$t$::regclass and attnum > 0 and not attisdropped"
                    .formatted(table);
            for (String start :
                    database.column("select left(row(attrelid::regclass, attname)::text, -1) || ',' " + columns)) {
                facts.replaceAll(fact -> fact.startsWith(start)
                        ? start + fact.substring(start.length()).replaceFirst("^\\d+,", "")
                        : fact);
            }
            facts.removeIf(fact -> fact.matches(Pattern.quote(table) + " \\d+( \\w{32})?"));
            String names = database.value("select string_agg(quote_ident(attname), ', ' order by attname) " + columns);
            database.column("select row(%s)::text from only %s".formatted(names, table))
                    .forEach(row -> facts.add(table + " " + row));
        }

        private boolean runToItsEnd(int wave) {
            Api.Answer started = start(wave, connections);
            JsonNode end = started.status() < 300 ? run.settled(wave) : started.json();
            boolean done = end.path("state").asString("").equals("done");
            if (!done) {
                story.add("wave %d: %s"
                        .formatted(wave, started.status() < 300 ? end.get("error") + " " + run.unfinished(wave) : end));
            }
            return done;
        }

        /** Accepts the loss of the order of columns, as an admin would, and no other. */
        private Api.Answer start(int wave, Map<String, String> names) {
            Api.Answer answer = project.send("POST", "/waves/" + wave + "/run", Plans.JSON.writeValueAsString(names));
            if (answer.status() == 409
                    && reordered.isEmpty()
                    && answer.json().toString().contains("order of inherited columns")) {
                reordered = SOURCE.column(REORDERED);
                assertThat(reordered).isNotEmpty();
                story.add("the order of columns given up");
                run.accepting(LossKind.UNPLANNED_OBJECT);
                return start(wave, names);
            }
            return answer;
        }

        private String choose(String... choices) {
            String chosen = choices[random.nextInt(choices.length)];
            story.add(chosen);
            return chosen;
        }
    }
}

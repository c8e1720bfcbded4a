package io.waveplan.execution;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.connections.Connections;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A service with connections to databases that are made as the tests ask for them. */
final class ServiceWithDatabases implements AutoCloseable {
    static final String PASSWORD = "the-connections-password";

    private static final int CONNECTIONS = 40;

    private final TestDatabase home = TestDatabase.create("home");
    private final String prefix = home.value("select current_database()") + "_";
    private final OwnService service;
    private int made;

    ServiceWithDatabases(Path folder, String... settings) {
        Stream<String> connections = IntStream.rangeClosed(1, CONNECTIONS)
                .mapToObj(number -> named("db" + number))
                .flatMap(database -> Stream.of(
                        database.setting(),
                        asOtherKind(database).setting(),
                        "waveplan.connections." + asOtherKind(database).name() + ".dialect=other"));
        Stream<String> others = Stream.of(
                named("cloud").setting() + "&stringtype=unspecified",
                "waveplan.connections.cloud.dialect=snowflake",
                named("absent").setting(),
                named("owned").setting().replace("user=postgres", "user=" + prefix),
                "db-scheduler.polling-interval=200ms");
        service = OwnService.start(
                folder,
                Stream.of(connections, others, Stream.of(settings))
                        .flatMap(each -> each)
                        .toArray(String[]::new));
    }

    OwnService service() {
        return service;
    }

    TestDatabase database(String... scripts) {
        return create("db" + ++made).run(scripts);
    }

    /** An empty one whose connection logs in as its owner, who is no superuser. There is only one. */
    TestDatabase ofPlainOwner() {
        home.run("create role %s login".formatted(prefix), "create database %1$sowned owner %1$s".formatted(prefix));
        return new TestDatabase("owned", named("owned").url().replace("user=postgres", "user=" + prefix));
    }

    /** PostgreSQL behind Snowflake's dialect, as a target where each statement commits by itself. */
    TestDatabase cloud() {
        return create("cloud").run("""
                create function current_organization_name() returns text return 'ACME';
                create function current_account_name() returns text return 'EAST';
                create function to_varchar(anyelement, text) returns text language sql as 'select $1::text'""");
    }

    /** The same database as one of {@code OtherVendor}, whose objects need converting. */
    static TestDatabase asOtherKind(TestDatabase database) {
        return new TestDatabase(database.name() + "-other", database.url());
    }

    /** A text can be bound to a column of any type there, as on Snowflake. */
    DatabaseConnection open(TestDatabase database) {
        return service.context().getBean(Connections.class).open(database.name(), new WorkspaceScope("default", true));
    }

    /** All of a new source in one approved wave, for an empty target. */
    TestRun migrationOf(String... scripts) {
        return TestRun.of(service.api(), database(scripts), database()).inOneWave();
    }

    /** The same for a source of another vendor. */
    TestRun conversionOf(String... scripts) {
        return TestRun.of(service.api(), asOtherKind(database(scripts)), database())
                .inOneWave();
    }

    @Override
    public void close() {
        service.close();
    }

    private TestDatabase create(String name) {
        home.run("create database " + prefix + name);
        return named(name);
    }

    private TestDatabase named(String name) {
        return new TestDatabase(
                name, home.url().replaceFirst("/\\w+\\?", "/" + prefix + name + "?") + "&password=" + PASSWORD);
    }
}

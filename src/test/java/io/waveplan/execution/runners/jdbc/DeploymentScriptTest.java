package io.waveplan.execution.runners.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetDialects;
import io.waveplan.database.target.TargetName;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeploymentScriptTest {
    private static final TargetDialect POSTGRES = TargetDialects.of("postgresql", "postgresql");

    @Test
    void nothingIsLeftThatCouldReplaceAnObject() {
        DeploymentScript script = script(
                "BEGIN; DROP TABLE IF EXISTS t; CREATE TABLE IF NOT EXISTS t (); CREATE OR REPLACE VIEW v AS SELECT 1;"
                        + " CREATE INDEX CONCURRENTLY i ON t (x); ALTER TABLE t CLUSTER ON i; COMMIT");

        assertThat(script.statements())
                .containsExactly(
                        "CREATE TABLE t ()",
                        "CREATE VIEW v AS SELECT 1",
                        "CREATE INDEX i ON t (x)",
                        "ALTER TABLE t CLUSTER ON i");
        assertThat(script.leftOut()).containsExactly("BEGIN", "DROP TABLE IF EXISTS t", "COMMIT");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TRUNCATE other",
                "DELETE FROM other",
                "DO $$ BEGIN END $$",
                "ALTER TABLE other DROP COLUMN x",
                "ALTER TABLE elsewhere.t DROP COLUMN x",
                "ALTER TABLE \"T\" RENAME TO u",
                "ALTER TABLE other ADD CHECK (x > 0), DROP COLUMN y",
                "ALTER TABLE other DISABLE TRIGGER theirs",
                "ALTER TABLE other WITH CHECK ADD CHECK (x > 0), DROP COLUMN y",
                "ALTER TABLE t SWAP WITH other",
                "CREATE OR REPLACE LANGUAGE other HANDLER own",
                "CREATE /**/ OR REPLACE LANGUAGE other HANDLER own",
                "CREATE VIEW v AS SELECT 'no end"
            })
    void aStatementThatCouldChangeSomethingElseIsRefused(String statement) {
        assertThatThrownBy(() -> script("CREATE TABLE t (); " + statement))
                .isInstanceOf(IncompatibilityException.class)
                .hasMessageContaining(statement);
    }

    @Test
    void foreignKeysAndUnvalidatedChecksWaitForTheRows() {
        DeploymentScript script = script("""
                SET search_path = s;
                CREATE TABLE t (
                  "a, b" numeric(9, 2) CONSTRAINT "the key" REFERENCES "p (1)" (id) ON DELETE SET NULL DEFERRABLE NOT NULL,
                  note text DEFAULT ' REFERENCES x, ', -- references nothing
                  c int REFERENCES s.p,
                  FOREIGN KEY (c, note) REFERENCES q (x, y) ON UPDATE CASCADE
                ) WITH (fillfactor = 50);
                ALTER TABLE ONLY t ADD CONSTRAINT k CHECK (c > 0) NOT VALID;
                ALTER TABLE t ADD PRIMARY KEY (c)""");

        assertThat(script.statements())
                .map(StringUtils::normalizeSpace)
                .containsExactly(
                        "SET search_path = s",
                        "CREATE TABLE t ( \"a, b\" numeric(9, 2) NOT NULL, note text DEFAULT ' REFERENCES x, ', -- references nothing c int ) WITH (fillfactor = 50)",
                        "ALTER TABLE t ADD PRIMARY KEY (c)");
        assertThat(script.deferred())
                .containsExactly(
                        "SET search_path = s",
                        "ALTER TABLE \"t\" ADD CONSTRAINT \"the key\" FOREIGN KEY (\"a, b\") REFERENCES \"p (1)\" (id) ON DELETE SET NULL DEFERRABLE",
                        "ALTER TABLE \"t\" ADD FOREIGN KEY (c) REFERENCES s.p",
                        "ALTER TABLE \"t\" ADD FOREIGN KEY (c, note) REFERENCES q (x, y) ON UPDATE CASCADE",
                        "ALTER TABLE ONLY t ADD CONSTRAINT k CHECK (c > 0) NOT VALID");
    }

    @Test
    void aKeyWaitsHoweverAnAlterAddsIt() {
        DeploymentScript script = script("""
                CREATE TABLE t (a int);
                ALTER TABLE t WITH CHECK ADD CONSTRAINT k FOREIGN KEY (a) REFERENCES p (id);
                ALTER TABLE t ADD COLUMN IF NOT EXISTS b int REFERENCES p NOT NULL, ADD c int;
                ALTER TABLE t ADD FOREIGN KEY (d) REFERENCES p, ADD COLUMN d numeric(9, 2);
                ALTER TABLE t VALIDATE CONSTRAINT k;
                ALTER TABLE t DROP CONSTRAINT IF EXISTS K, ALTER a DROP DEFAULT""");

        assertThat(script.statements())
                .map(StringUtils::normalizeSpace)
                .containsExactly(
                        "CREATE TABLE t (a int)",
                        "ALTER TABLE t ADD COLUMN IF NOT EXISTS b int NOT NULL, ADD c int",
                        "ALTER TABLE t ADD COLUMN d numeric(9, 2)",
                        "ALTER TABLE t ALTER a DROP DEFAULT");
        assertThat(script.deferred())
                .containsExactly(
                        "ALTER TABLE t WITH CHECK ADD CONSTRAINT k FOREIGN KEY (a) REFERENCES p (id)",
                        "ALTER TABLE t ADD FOREIGN KEY (b) REFERENCES p",
                        "ALTER TABLE t ADD FOREIGN KEY (d) REFERENCES p",
                        "ALTER TABLE t VALIDATE CONSTRAINT k",
                        "ALTER TABLE t DROP CONSTRAINT IF EXISTS K");
    }

    @ParameterizedTest
    @ValueSource(strings = {"RENAME a TO b", "DROP COLUMN a", "DROP CONSTRAINT IF EXISTS t_a_fkey", "RENAME TO u"})
    void aKeyDoesNotWaitPastWhatMayChangeIt(String change) {
        DeploymentScript script = script("CREATE TABLE t (a int REFERENCES p); ALTER TABLE t " + change);

        assertThat(script.statements())
                .endsWith("ALTER TABLE \"t\" ADD FOREIGN KEY (a) REFERENCES p", "ALTER TABLE t " + change);
        assertThat(script.deferred()).isEmpty();
    }

    @Test
    void aRenamedTableIsItsOwnUnderTheNewNameAlone() {
        String renamed = "CREATE TABLE s.old (); ALTER TABLE s.old RENAME TO t; ALTER TABLE s.t SET SCHEMA z; ";

        assertThat(script(renamed + "ALTER TABLE z.t ADD x int")
                        .creation()
                        .name()
                        .qualified())
                .isEqualTo("z.t");
        assertThatThrownBy(() -> script(renamed + "ALTER TABLE s.old DROP COLUMN x"))
                .isInstanceOf(IncompatibilityException.class);
    }

    @Test
    void aDumpsPartitionIsAttachedOnceItHasItsKey() {
        String attach = "ALTER TABLE ONLY p ATTACH PARTITION t DEFAULT";

        assertThat(script("CREATE TABLE t (id int); " + attach + "; ALTER TABLE ONLY t ADD PRIMARY KEY (id)")
                        .statements())
                .endsWith("ALTER TABLE ONLY t ADD PRIMARY KEY (id)", attach);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET ROLE\"admin\"", "ALTER TABLE t DROP COLUMN \"x\"CASCADE"})
    void aKeywordCountsThoughItTouchesAQuotedName(String statement) {
        assertThatThrownBy(() -> script("CREATE TABLE t (); " + statement)).hasMessageContaining("could change more");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET LOCAL ROLE x",
                "SET SESSION ROLE x",
                "set role to x",
                "SET \"Role\" = x",
                "SET LOCAL \"role\" TO x",
                "SET U&\"r\\006Fle\" = x",
                "SET SESSION AUTHORIZATION x",
                "SET LOCAL SESSION AUTHORIZATION x",
                "SET SESSION SESSION AUTHORIZATION x",
                "SET session_authorization = x",
                "RESET ROLE",
                "USE ROLE x",
                "USE SECONDARY ROLES ALL"
            })
    void noSpellingChangesTheRole(String statement) {
        assertThatThrownBy(() -> script(statement + "; CREATE TABLE t ()")).hasMessageContaining("could change more");
        assertThat(script("SET LOCAL search_path = role; CREATE TABLE t ()").statements())
                .hasSize(2);
    }

    @Test
    void aCommentMayStandBetweenTheWordsOfAClause() {
        String key =
                "ALTER TABLE t ADD /* new */ CONSTRAINT k FOREIGN KEY (a) REFERENCES p ON DELETE /* all */ CASCADE";

        assertThat(script("CREATE TABLE t (a int); " + key + "; ALTER TABLE t ALTER CONSTRAINT k DEFERRABLE")
                        .deferred())
                .containsExactly(key, "ALTER TABLE t ALTER CONSTRAINT k DEFERRABLE");
    }

    @Test
    void aStringAddsNoConstraint() {
        String check = "ALTER TABLE t ADD CHECK (note <> 'ADD CONSTRAINT k ') NOT VALID";

        assertThat(script("CREATE TABLE t (); " + check + "; ALTER TABLE t CHECK CONSTRAINT k")
                        .deferred())
                .containsExactly(check);
    }

    @Test
    void eachKeyKeepsItsOwnColumn() {
        DeploymentScript script = script("""
                CREATE TABLE t (a int[] DEFAULT ARRAY[1, 2] REFERENCES p, "b"int REFERENCES"q"(id));
                ALTER TABLE t ADD c int, d int REFERENCES r""");

        assertThat(script.deferred())
                .containsExactly(
                        "ALTER TABLE \"t\" ADD FOREIGN KEY (a) REFERENCES p",
                        "ALTER TABLE \"t\" ADD FOREIGN KEY (\"b\") REFERENCES\"q\"(id)",
                        "ALTER TABLE t ADD FOREIGN KEY (d) REFERENCES r");
    }

    @Test
    void sqlThatAConverterHasCommentedOutIsNoDeployment() {
        assertThatThrownBy(() -> script("-- CREATE TABLE t ();")).hasMessageContaining("creates nothing");
    }

    private static DeploymentScript script(String sql) {
        return DeploymentScript.of(POSTGRES, sql, new TargetName("", "", "t", null), true);
    }
}

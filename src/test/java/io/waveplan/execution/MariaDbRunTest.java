package io.waveplan.execution;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.MariaDb;
import org.junit.jupiter.api.Test;

/** From a real MariaDB to a real PostgreSQL. */
class MariaDbRunTest {

    @Test
    void theServerKeepsRows() {
        assertThat(MariaDb.create("maria")
                        .run("create table t (id int); insert into t values (7)")
                        .value("select id from t"))
                .isEqualTo("7");
    }
}

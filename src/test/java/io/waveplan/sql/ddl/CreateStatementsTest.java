package io.waveplan.sql.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.postgresql.PostgresSyntax;
import io.waveplan.sql.lexer.Tokens;
import org.junit.jupiter.api.Test;

class CreateStatementsTest {
    @Test
    void withNoDataIsFoundAmongCommentsButNotInOne() {
        assertThat(CreateStatements.isWithNoData(tokens("CREATE TABLE t AS TABLE u WITH /* yet */ NO DATA")))
                .isTrue();
        assertThat(CreateStatements.isWithNoData(tokens("CREATE TABLE t AS TABLE u -- WITH NO DATA")))
                .isFalse();
    }

    @Test
    void onlyTheKeywordConcurrentlyIsLeftOut() {
        assertThat(CreateStatements.withoutConcurrently(tokens("create unique index concurrently i on t (a)")))
                .isEqualTo("create unique index i on t (a)");
        assertThat(CreateStatements.withoutConcurrently(tokens("create index concurrently$1 on t (a)")))
                .isEqualTo("create index concurrently$1 on t (a)");
    }

    private static Tokens tokens(String sql) {
        return Tokens.strict(sql, PostgresSyntax.DIALECT);
    }
}

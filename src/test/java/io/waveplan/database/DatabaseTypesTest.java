package io.waveplan.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.database.target.TargetType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class DatabaseTypesTest {
    @ParameterizedTest
    @CsvSource({
        "postgresql, postgresql",
        "postgres, postgresql",
        "hive2, cloudera",
        "impala, cloudera",
        "mariadb, mysql",
        "h2, generic"
    })
    void aConnectionsDialectFindsItsType(String dialect, String id) {
        assertThat(DatabaseTypes.forDialect(dialect).id()).isEqualTo(id);
    }

    @ParameterizedTest
    @CsvSource({
        "Microsoft SQL Server, sqlserver",
        "T-SQL, sqlserver",
        "MSSQL to PostgreSQL, sqlserver",
        "PostgreSQL 15, postgresql",
        "Oracle archive, oracle",
        "Teradata to Snowflake, teradata",
        "Apache Hive, cloudera",
        "Db2, generic"
    })
    void freeTextFindsTheTypeThatItMentions(String text, String id) {
        assertThat(DatabaseTypes.mentionedIn(text).id()).isEqualTo(id);
    }

    @Test
    void everyTypeIsFoundByItsIdAndEveryCatalogHasItsQueries() {
        assertThat(DatabaseTypes.all()).allSatisfy(type -> {
            assertThat(DatabaseTypes.named(type.id())).containsSame(type);
            type.catalog()
                    .ifPresent(catalog ->
                            assertThat(catalog.loadQueries()).containsKeys(CatalogQuery.SCHEMAS, CatalogQuery.OBJECTS));
        });
    }

    @Test
    void aTargetIsReadByAnyOfItsNamesAndStoredAsItsId() {
        JsonMapper json = JsonMapper.shared();
        TargetType target = TargetType.parse("Big Query");

        assertThat(json.writeValueAsString(target)).isEqualTo("\"bigquery\"");
        assertThat(json.readValue("\"bigquery\"", TargetType.class)).isSameAs(target);
        assertThat(TargetType.parse("Impala").id()).isEqualTo("cloudera");
        assertThatThrownBy(() -> TargetType.parse("oracle"))
                .hasMessage("target is 'oracle'. Give one of snowflake, bigquery, cloudera, postgresql.");
    }
}

package io.waveplan.database.mysql;

import io.waveplan.database.CatalogDialect;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.ErrorCodes;
import io.waveplan.database.SourceDialect;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** MySQL and MariaDB. */
public final class MySqlType extends DatabaseType {
    public MySqlType() {
        super("mysql", "MySQL", "mariadb");
    }

    @Override
    public SqlDialect sqlDialect() {
        return MySqlSyntax.DIALECT;
    }

    @Override
    public Optional<CatalogDialect> catalog() {
        return Optional.of(new CatalogDialect(
                MySqlType.class,
                Pattern.compile("[\\p{L}_][\\p{L}\\d_$]*"),
                "SELECT, SHOW VIEW, TRIGGER, EVENT and EXECUTE on each database",
                500));
    }

    @Override
    public ErrorCodes errorCodes() {
        return new ErrorCodes(Set.of(1045), Set.of(1044, 1142, 1227));
    }

    @Override
    public SourceDialect source() {
        return new MySqlSourceDialect();
    }

    /** Otherwise a FLOAT comes as a text of six digits, and MySQL's driver holds the whole result. Either driver may serve a {@code jdbc:mysql:} URL. */
    @Override
    protected Map<String, String> driverProperties(String connectionDialect) {
        return Map.of("useServerPrepStmts", "true", "useCursorFetch", "true");
    }
}

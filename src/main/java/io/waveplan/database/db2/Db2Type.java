package io.waveplan.database.db2;

import io.waveplan.database.DatabaseType;
import io.waveplan.sql.lexer.SqlDialect;

/** Db2. */
public final class Db2Type extends DatabaseType {
    public Db2Type() {
        super("db2", "Db2");
    }

    @Override
    public SqlDialect sqlDialect() {
        return Db2Syntax.DIALECT;
    }
}

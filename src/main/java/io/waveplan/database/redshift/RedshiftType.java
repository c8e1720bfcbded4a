package io.waveplan.database.redshift;

import io.waveplan.database.postgresql.PostgresRelative;
import io.waveplan.sql.lexer.SqlDialect;

/** Amazon Redshift. */
public final class RedshiftType extends PostgresRelative {

    public RedshiftType() {
        super("redshift", "Redshift");
    }

    @Override
    public SqlDialect sqlDialect() {
        return RedshiftSyntax.DIALECT;
    }
}

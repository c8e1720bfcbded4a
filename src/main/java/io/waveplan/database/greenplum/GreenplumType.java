package io.waveplan.database.greenplum;

import io.waveplan.database.SourceDialect;
import io.waveplan.database.postgresql.PostgresRelative;
import io.waveplan.sql.lexer.SqlDialect;

/** Greenplum. */
public final class GreenplumType extends PostgresRelative {

    public GreenplumType() {
        super("greenplum", "Greenplum");
    }

    @Override
    public SqlDialect sqlDialect() {
        return GreenplumSyntax.DIALECT;
    }

    /** It has PostgreSQL's types, and is read through its driver. */
    @Override
    public SourceDialect source() {
        return original().orElseThrow().source();
    }
}

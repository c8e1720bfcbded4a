package io.waveplan.database.netezza;

import io.waveplan.database.postgresql.PostgresRelative;
import io.waveplan.sql.lexer.SqlDialect;

/** IBM Netezza. */
public final class NetezzaType extends PostgresRelative {

    public NetezzaType() {
        super("netezza", "Netezza");
    }

    @Override
    public SqlDialect sqlDialect() {
        return NetezzaSyntax.DIALECT;
    }
}

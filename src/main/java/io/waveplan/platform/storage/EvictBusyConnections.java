package io.waveplan.platform.storage;

import com.zaxxer.hikari.SQLExceptionOverride;
import java.sql.SQLException;

/**
 * Drops a connection from the pool once SQLite has said that it is busy. If that happens at the start of a transaction,
 * the driver believes ever after that one is open, and later work on the connection would be neither atomic nor able
 * to commit.
 */
public final class EvictBusyConnections implements SQLExceptionOverride {

    @java.lang.Override
    public Override adjudicate(SQLException e) {
        return StorageFailures.isBusy(e) ? Override.MUST_EVICT : Override.CONTINUE_EVICT;
    }
}

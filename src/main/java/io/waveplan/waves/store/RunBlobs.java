package io.waveplan.waves.store;

import io.waveplan.platform.storage.BlobStore;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The uploads and plans of runs. */
@Repository
class RunBlobs extends BlobStore {
    RunBlobs(JdbcClient jdbc) {
        super(jdbc, "run_chunks", "run_id");
    }
}

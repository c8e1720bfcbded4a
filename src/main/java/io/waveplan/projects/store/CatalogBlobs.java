package io.waveplan.projects.store;

import io.waveplan.platform.storage.BlobStore;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The estates and texts of catalogs. */
@Repository
class CatalogBlobs extends BlobStore {
    CatalogBlobs(JdbcClient jdbc) {
        super(jdbc, "project_chunks", "catalog_id");
    }
}

package io.waveplan.projects.store;

/** The estates and texts of catalogs. */
@Repository
class CatalogBlobs extends BlobStore {
    CatalogBlobs(JdbcClient jdbc) {
        super(jdbc, "project_chunks", "catalog_id");
    }
}

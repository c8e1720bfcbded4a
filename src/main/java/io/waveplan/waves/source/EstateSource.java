package io.waveplan.waves.source;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.intake.input.Input;
import org.jspecify.annotations.Nullable;

/** Where an estate comes from: for a run, and for a project's catalog. */
public sealed interface EstateSource {

    /** For people. */
    String describe();

    /** Files that a request brought, and that can be read more than once. */
    record Upload(String name, Input files) implements EstateSource {
        public static Upload of(UploadedFiles files) {
            return new Upload(files.describe(), files);
        }

        @Override
        public String describe() {
            return name;
        }
    }

    /** A folder or file on the server: as it was given, and once it is resolved its real path. */
    record ServerPath(String path) implements EstateSource {
        @Override
        public String describe() {
            return path;
        }
    }

    /**
     * The catalog behind one of the operator's connections.
     *
     * @param scope null if none is given
     */
    record LiveConnection(String connection, @Nullable CatalogScope scope) implements EstateSource {
        public CatalogScope scopeOrDefault() {
            return requireNonNullElse(scope, CatalogScope.DEFAULT);
        }

        @Override
        public String describe() {
            return scopeOrDefault().describe(connection);
        }
    }

    /** The estate that an earlier run read and kept. */
    record EarlierRun(String runId) implements EstateSource {
        @Override
        public String describe() {
            return "the run " + runId;
        }
    }
}

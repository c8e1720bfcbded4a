package io.waveplan.report;

import static java.util.Objects.requireNonNullElse;

/** The version of this build. */
public final class BuildVersion {
    /** It comes from the jar's manifest, which classes that are run from a folder don't have. */
    public static final String CURRENT =
            requireNonNullElse(BuildVersion.class.getPackage().getImplementationVersion(), "development");

    private BuildVersion() {}
}

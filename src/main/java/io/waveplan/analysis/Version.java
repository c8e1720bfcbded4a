package io.waveplan.analysis;

import static java.util.Objects.requireNonNullElse;

/** The version of this build. */
public final class Version {
    /** It comes from the jar's manifest, which classes that are run from a folder don't have. */
    public static final String CURRENT =
            requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "development");

    private Version() {}
}

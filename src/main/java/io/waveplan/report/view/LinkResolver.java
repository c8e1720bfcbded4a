package io.waveplan.report.view;

import org.jspecify.annotations.Nullable;

/** Where the views of a plan lie: at addresses in the console, and at anchors in the report. Null means nowhere. */
public interface LinkResolver {
    String waves();

    String wave(int number);

    String cycles();

    @Nullable
    String cycle(int number);

    String blockers();

    String changes();

    @Nullable
    String object(String id);

    /** The objects that have a finding. */
    @Nullable
    String objects(Finding finding);
}

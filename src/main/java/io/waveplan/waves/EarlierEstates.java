package io.waveplan.waves;

import io.waveplan.intake.EstateLoader;
import io.waveplan.platform.access.Caller;
import io.waveplan.waves.store.StoredEstates;
import org.springframework.stereotype.Service;

/** The estates that runs have kept, as sources for work that is no run. */
@Service
public class EarlierEstates {
    private final WaveService waves;
    private final StoredEstates estates;

    EarlierEstates(WaveService waves, StoredEstates estates) {
        this.waves = waves;
        this.estates = estates;
    }

    /** Refuses a run that the caller doesn't see, or that made no plan. */
    public EstateLoader of(Caller caller, String runId) {
        return estates.sourceOf(waves.planned(caller, runId, "estateOf"));
    }
}

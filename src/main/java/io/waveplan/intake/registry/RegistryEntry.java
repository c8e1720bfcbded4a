package io.waveplan.intake.registry;

import io.waveplan.estate.Need;
import io.waveplan.estate.Unit;
import java.util.List;

/** One parsed registry entry, and the file that held it. */
record RegistryEntry(Unit unit, List<Need> needs, String file) {}

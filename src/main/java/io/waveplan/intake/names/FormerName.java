package io.waveplan.intake.names;

import io.waveplan.estate.Name;

/** A name that an object has had through a renaming, and isn't listed under. The object is given by its number. */
public record FormerName(int object, Name name) {}

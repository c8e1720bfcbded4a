package io.waveplan.estate;

/** A unit's need for the unit with the given id, which has to be deployed first. */
public record Need(String id, Relations relations) {}

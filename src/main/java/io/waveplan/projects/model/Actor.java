package io.waveplan.projects.model;

/**
 * Whoever changes a project.
 *
 * @param name what claims and the history call them
 */
public record Actor(String name, boolean admin, Instant now) {}

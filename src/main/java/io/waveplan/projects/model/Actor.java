package io.waveplan.projects.model;

import java.time.Instant;

/**
 * Whoever changes a project.
 *
 * @param name what claims and the history call them
 */
public record Actor(String name, boolean admin, Instant now) {}

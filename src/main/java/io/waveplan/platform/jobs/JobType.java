package io.waveplan.platform.jobs;

import java.time.Duration;

/**
 * A kind of background job. Each job works on one stored run, and has that run's id and no other data.
 *
 * @param name stored with each queued job, so it must never change
 * @param resumeAfter how soon a job that its worker left unfinished is offered again
 */
public record JobType(String name, Duration resumeAfter) {}

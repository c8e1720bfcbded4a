package io.waveplan.projects;

/** An answer about a project, and the ETag that the project has after the call. */
public record WithETag<T>(T body, String etag) {}

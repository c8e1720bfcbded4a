/** A project as an immutable value, and the guarded verbs that make the next one. Nothing here stores, serves or reads a clock. */
@NullMarked
package io.waveplan.projects.model;

import org.jspecify.annotations.NullMarked;

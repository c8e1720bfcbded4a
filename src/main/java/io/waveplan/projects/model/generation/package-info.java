/** Replaces a project's drafts with the planner's waves, and keeps what people had set by hand. */
@NullMarked
package io.waveplan.projects.model.generation;

import org.jspecify.annotations.NullMarked;

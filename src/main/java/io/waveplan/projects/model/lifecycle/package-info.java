/** The state machine of objects: the transitions, their guards, and which of them an object allows. */
@NullMarked
package io.waveplan.projects.model.lifecycle;

import org.jspecify.annotations.NullMarked;

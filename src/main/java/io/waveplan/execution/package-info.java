/** The services that run a project's waves on its target, and what they answer. */
@NullMarked
package io.waveplan.execution;

import org.jspecify.annotations.NullMarked;

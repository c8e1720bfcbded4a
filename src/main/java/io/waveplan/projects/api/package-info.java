/** The HTTP API of projects. */
@NullMarked
package io.waveplan.projects.api;

import org.jspecify.annotations.NullMarked;

/** The console's pages of projects. */
@NullMarked
package io.waveplan.console.projects;

import org.jspecify.annotations.NullMarked;

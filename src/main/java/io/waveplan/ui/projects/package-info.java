/** The console's pages of projects. */
@NullMarked
package io.waveplan.ui.projects;

import org.jspecify.annotations.NullMarked;

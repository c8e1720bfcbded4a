/** What callers are told of a project. */
@NullMarked
package io.waveplan.projects.view;

import org.jspecify.annotations.NullMarked;

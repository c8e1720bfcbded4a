/** TODO: this package's job. */
@NullMarked
package io.waveplan.projects.model.messages;

import org.jspecify.annotations.NullMarked;

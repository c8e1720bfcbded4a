/** The services of projects, which the API and the console call. They check access, and apply the model's operations to the store. */
@NullMarked
package io.waveplan.projects;

import org.jspecify.annotations.NullMarked;

/** The services of projects, which the API and any other way in call. They check access, and run the model's verbs on the store. */
@NullMarked
package io.waveplan.projects;

import org.jspecify.annotations.NullMarked;

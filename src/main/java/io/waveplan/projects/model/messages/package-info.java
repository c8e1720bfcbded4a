/** The model's refusals, as reasons with values, and the words that the API and the history use. */
@NullMarked
package io.waveplan.projects.model.messages;

import org.jspecify.annotations.NullMarked;

/** What a plan tells people: the consolidated JSON, one record a section. */
@NullMarked
package io.waveplan.analysis;

import org.jspecify.annotations.NullMarked;

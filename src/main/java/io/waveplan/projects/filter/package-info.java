/** The {@code where} filter: an SQL condition over a unit's JSON document, which never reaches a database. */
@NullMarked
package io.waveplan.projects.filter;

import org.jspecify.annotations.NullMarked;

/** The {@code where} filter: an SQL condition over a unit's JSON document, which never reaches a database. */
@NullMarked
package io.waveplan.where;

import org.jspecify.annotations.NullMarked;

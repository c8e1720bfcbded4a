/** What differs between the targets of a migration: names, types, DDL, and how each is asked what it holds. */
@NullMarked
package io.waveplan.execution.dialect;

import org.jspecify.annotations.NullMarked;

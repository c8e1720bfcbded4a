/** What a migration asks of its target: names, DDL and loading. Each vendor's package fills in the details. */
@NullMarked
package io.waveplan.database.target;

import org.jspecify.annotations.NullMarked;

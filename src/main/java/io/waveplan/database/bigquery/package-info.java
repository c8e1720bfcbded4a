/** Google BigQuery, as a target. */
@NullMarked
package io.waveplan.database.bigquery;

import org.jspecify.annotations.NullMarked;

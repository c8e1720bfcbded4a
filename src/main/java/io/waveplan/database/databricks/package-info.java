/** Spark SQL and Databricks, as a source of scripts. */
@NullMarked
package io.waveplan.database.databricks;

import org.jspecify.annotations.NullMarked;

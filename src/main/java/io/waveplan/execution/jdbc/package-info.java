/** Deploys objects and copies rows over JDBC, so that each takes effect once and touches nothing of anybody else's. */
@NullMarked
package io.waveplan.execution.jdbc;

import org.jspecify.annotations.NullMarked;

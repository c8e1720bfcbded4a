/** What is kept of runs: their rows, logs, translations, receipts and deployments. */
@NullMarked
package io.waveplan.execution.store;

import org.jspecify.annotations.NullMarked;

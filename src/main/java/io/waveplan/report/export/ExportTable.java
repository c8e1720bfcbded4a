package io.waveplan.report.export;

import java.util.List;
import java.util.function.Consumer;

/**
 * Rows that are made as they are written.
 *
 * @param keyColumns how many columns tell which row this is, and so stay in view
 * @param rows passes each row to the consumer that it is given
 */
record ExportTable<R>(String name, int keyColumns, List<ExportColumn<R>> columns, Consumer<Consumer<R>> rows) {}

package io.waveplan.benchmark;

import io.waveplan.estate.Estate;
import io.waveplan.intake.catalog.GeneratedCatalog;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Times the reading of a live PostgreSQL catalog, beside running the same queries and dropping their rows. */
final class CatalogSpeed {
    private static final List<Integer> SIZES = List.of(30, 2_500, 10_000, 40_000);

    private CatalogSpeed() {}

    static void run() throws IOException {
        Table table = new Table("Live catalog", "Objects", "Needs", "Reading", "An object", "Floor", "Over the floor");
        for (int size : SIZES) {
            GeneratedCatalog catalog = GeneratedCatalog.of(size);
            Estate estate = catalog.read();
            double[] millis = Timing.medians(catalog::read, catalog::drain);
            table.row(
                    estate.units().size(),
                    estate.edgeCount(),
                    Table.millis(millis[0]),
                    String.format(
                            Locale.ROOT,
                            "%,.0f µs",
                            1000 * millis[0] / estate.units().size()),
                    Table.millis(millis[1]),
                    Table.times(millis[0] / millis[1]));
        }
    }
}

package io.waveplan.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Finished;
import io.waveplan.testing.Jar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Finds the least heap with which the command line plans an estate. */
record Memory(Jar jar, Estates estates) {
    private static final double STEP = 1.15;

    void run() throws IOException {
        Table table = new Table("Memory", "Objects", "Heap");
        for (int size : List.of(35_000, 350_000)) {
            table.row(size, leastMegabytes(estates.jsonLines(size), 32 + size / 650) + " MB at least");
        }
        table.row(1_000_000, plans(estates.jsonLines(1_000_000), 2048) ? "2 GB is enough" : "2 GB is too little");
    }

    /** Goes down from a heap that is enough, so that only one run has to fail, which is slow. */
    private int leastMegabytes(Path input, int enough) {
        assertThat(plans(input, enough)).isTrue();
        int least = enough;
        while (plans(input, (int) (least / STEP))) {
            least = (int) (least / STEP);
        }
        return least;
    }

    private boolean plans(Path input, int megabytes) {
        return Finished.run(jar.command(List.of("-Xmx" + megabytes + "m"), "plan", input, "--output", "plan.json"))
                        .exitCode()
                == 0;
    }
}

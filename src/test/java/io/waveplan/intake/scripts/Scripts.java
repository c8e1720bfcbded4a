package io.waveplan.intake.scripts;

import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Inputs.found;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Unit;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.testing.Inputs;
import java.util.ArrayList;
import java.util.List;

/** Reads scripts that are written out in a test. */
final class Scripts {
    private Scripts() {}

    static ReadResult read(String sql) {
        return readAll("a.sql", sql);
    }

    static ReadResult readAll(String... namesAndContents) {
        return Inputs.read(found(files(namesAndContents)));
    }

    /** Each need as {@code "caller VERBS target"} by id, with the reason if the target isn't planned. */
    static List<String> needs(ReadResult reading) {
        Estate estate = reading.estate();
        List<String> needs = new ArrayList<>();
        for (int unit = 0; unit < estate.units().size(); unit++) {
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                Unit target = estate.unit(estate.target(edge));
                String reason = target.exclusion() == null
                        ? ""
                        : " (" + target.exclusion().word() + ")";
                String verbs = String.join(",", estate.relations(edge).verbs());
                needs.add(estate.unit(unit).id() + " " + (verbs.isEmpty() ? "needs" : verbs) + " " + target.id()
                        + reason);
            }
        }
        return needs;
    }

    static List<String> flagged(ReadResult reading) {
        return reading.estate().units().stream()
                .filter(Unit::isFlagged)
                .map(Unit::id)
                .toList();
    }
}

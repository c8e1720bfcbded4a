package io.waveplan.database.target;

import java.util.ArrayList;
import java.util.List;

/** Collects what the mapping of one column doesn't keep. Each text is the rest of a sentence about the column. */
public record ColumnReport(String column, List<Loss> losses, List<String> limits) {
    /** One that nobody reads. */
    static ColumnReport unread() {
        return new ColumnReport("", new ArrayList<>(), new ArrayList<>());
    }

    public void lose(LossKind kind, String text) {
        losses.add(new Loss(kind, column + ": " + text + "."));
    }

    /** For values that fail the copy, and so aren't lost. */
    public void limit(String text) {
        limits.add(column + ": " + text + ".");
    }
}

package io.waveplan.intake.scripts;

import io.waveplan.sql.lexer.DialectVotes;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides each script's dialect. The votes of all files choose the input's, which holds for every folder and file in it
 * whose own votes don't {@linkplain DialectVotes#overrule overrule} it. The order of the files makes no difference.
 */
final class InputDialects {
    /** Folders below this depth go with the one above, so that a path costs no more than a few times its length. */
    private static final int DEEPEST_FOLDER = 16;

    /** The whole input is under the empty path. */
    private final Map<String, DialectVotes> votesByPath = new HashMap<>();

    void add(String file, DialectVotes votes) {
        pathsTo(file).forEach(path -> votesByPath.merge(path, votes, DialectVotes::plus));
    }

    /** The dialect of a file, by the votes so far. */
    SqlDialect of(String file) {
        SqlDialect taken = SqlDialect.GENERIC;
        DialectVotes around = null;
        for (String path : pathsTo(file)) {
            DialectVotes votes = votesByPath.get(path);
            if (votes != null
                    && (around == null ? votes.areSure() || path.equals(file) : votes.overrule(taken, around))) {
                taken = votes.leader();
                around = votes;
            }
        }
        return taken;
    }

    /** Whether the input has shown enough for the built-in names of other dialects to count as missing. */
    boolean areKnown() {
        DialectVotes all = votesByPath.get("");
        return all != null && all.areOverwhelming();
    }

    /** The input, the file's folders from the outermost, and the file. */
    private static List<String> pathsTo(String file) {
        List<String> paths = new ArrayList<>();
        paths.add("");
        for (int at = file.indexOf('/', 1); at >= 0 && paths.size() <= DEEPEST_FOLDER; at = file.indexOf('/', at + 1)) {
            paths.add(file.substring(0, at));
        }
        paths.add(file);
        return paths;
    }
}

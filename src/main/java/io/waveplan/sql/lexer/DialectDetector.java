package io.waveplan.sql.lexer;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Recognises a script's dialect. Each {@link DialectMark} is a vote, since one dialect's word may be a column in another. */
public final class DialectDetector {
    private static final int DECISIVE_LEAD = 2 * DialectMark.SURE;

    private final List<SqlDialect> dialects;
    private final WordTable<List<NumberedMark>> marksByWord = new WordTable<>();
    private final Map<Token, List<NumberedMark>> marksByToken = new EnumMap<>(Token.class);

    /** A mark, and the index of its dialect. */
    private record NumberedMark(DialectMark mark, int dialect) {}

    public DialectDetector(List<SqlDialect> dialects) {
        this.dialects = List.copyOf(dialects);
        Map<String, List<NumberedMark>> byWord = new HashMap<>();
        for (int dialect = 0; dialect < dialects.size(); dialect++) {
            for (DialectMark mark : dialects.get(dialect).marks()) {
                NumberedMark numbered = new NumberedMark(mark, dialect);
                for (String word : StringUtils.split(mark.words())) {
                    byWord.computeIfAbsent(word, first -> new ArrayList<>()).add(numbered);
                }
                if (mark.token() != null) {
                    marksByToken
                            .computeIfAbsent(mark.token(), first -> new ArrayList<>())
                            .add(numbered);
                }
            }
        }
        byWord.forEach((word, marks) -> marksByWord.put(marks, word));
    }

    /** The dialect of what the window shows; {@link SqlDialect#GENERIC} if that has no mark. */
    public SqlDialect detect(TextWindow window) {
        Lexer lexer = Lexer.lenient(window.visible(), SqlDialect.GENERIC);
        MarkContext context = new MarkContext(lexer);
        DialectVotes votes = new DialectVotes(dialects.size());
        while (!votes.areDecisive() && context.advance()) {
            votes.count(lexer.lookUp(marksByWord), context);
            votes.count(marksByToken.get(lexer.token()), context);
        }
        return votes.leader < 0 ? SqlDialect.GENERIC : dialects.get(votes.leader);
    }

    /** Of dialects with equally many votes, the one that got there first leads. */
    private static final class DialectVotes {
        private final int[] byDialect;
        private int total;
        private int leader = -1;
        private int ofLeader;

        DialectVotes(int dialects) {
            this.byDialect = new int[dialects];
        }

        void count(@Nullable List<NumberedMark> candidates, MarkContext context) {
            if (candidates == null) {
                return;
            }
            for (NumberedMark candidate : candidates) {
                if (candidate.mark.place().test(context)) {
                    add(candidate.dialect, candidate.mark.votes());
                }
            }
        }

        private void add(int dialect, int votes) {
            total += votes;
            byDialect[dialect] += votes;
            if (byDialect[dialect] > ofLeader) {
                leader = dialect;
                ofLeader = byDialect[dialect];
            }
        }

        boolean areDecisive() {
            return ofLeader - (total - ofLeader) >= DECISIVE_LEAD;
        }
    }
}

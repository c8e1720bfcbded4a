package io.waveplan.sql.lexer;

import io.waveplan.sql.lexer.DialectMark.BorrowedMarks;
import io.waveplan.sql.lexer.DialectMark.ExtensionMark;
import io.waveplan.sql.lexer.DialectMark.HeadingMark;
import io.waveplan.sql.lexer.DialectMark.PhraseMark;
import io.waveplan.sql.lexer.DialectMark.TokenMark;
import io.waveplan.sql.lexer.DialectMark.WordMark;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Counts the {@link DialectMark}s of a script. A token costs three look-ups, however many dialects there are. */
public final class DialectDetector {
    private static final int HEADING_CHARS = 512;
    private static final int ASCII = 128;

    private final List<SqlDialect> dialects;
    private final WordTable<List<NumberedMark>> byWord = new WordTable<>();
    private final List<List<NumberedMark>> bySymbol = new ArrayList<>();
    private final Map<Token, List<NumberedMark>> byToken = new EnumMap<>(Token.class);
    private final Map<String, List<NumberedMark>> byHeading = new HashMap<>();
    private final Map<String, List<NumberedMark>> byExtension = new HashMap<>();
    private final Set<String> sharedExtensions = new HashSet<>();
    private int markCount;

    /** A mark on one word or token. Its dialects go by their indexes. */
    @SuppressWarnings("ArrayRecordComponent")
    private record NumberedMark(
            int number, int owner, int[] borrowers, Predicate<MarkContext> place, int votes, boolean endsSearch) {}

    public DialectDetector(List<SqlDialect> dialects) {
        this.dialects = dialects.stream().distinct().toList();
        Map<String, List<NumberedMark>> words = new HashMap<>();
        for (int owner = 0; owner < this.dialects.size(); owner++) {
            for (DialectMark mark : this.dialects.get(owner).marks()) {
                add(owner, mark, words);
            }
        }
        for (char symbol = 0; symbol < ASCII; symbol++) {
            List<NumberedMark> marks = Character.isLetterOrDigit(symbol) ? null : words.remove(String.valueOf(symbol));
            bySymbol.add(marks == null ? List.of() : marks);
        }
        words.forEach((word, marks) -> byWord.put(marks, word));
    }

    private void add(int owner, DialectMark mark, Map<String, List<NumberedMark>> words) {
        if (mark instanceof WordMark given) {
            for (String word : StringUtils.split(given.words())) {
                put(words, word, owner, given.place(), given.votes(), false);
            }
        } else if (mark instanceof PhraseMark given) {
            for (String phrase : given.phrases()) {
                List<String> tokens = List.of(StringUtils.split(phrase));
                List<String> rest = tokens.subList(1, tokens.size());
                put(words, tokens.get(0), owner, at -> at.lexer().isFollowedBy(rest), given.votes(), false);
            }
        } else if (mark instanceof TokenMark given) {
            put(byToken, given.token(), owner, given.place(), given.votes(), given.endsSearch());
        } else if (mark instanceof HeadingMark given) {
            put(byHeading, given.text(), owner, anywhere -> true, 2 * DialectMark.SURE, false);
        } else if (mark instanceof ExtensionMark given) {
            for (String extension : StringUtils.split(given.extensions())) {
                int votes = given.shared() ? DialectMark.LIKELY : DialectMark.SURE;
                put(byExtension, extension, owner, anywhere -> true, votes, false);
                if (given.shared()) {
                    sharedExtensions.add(extension);
                }
            }
        }
    }

    private <K> void put(
            Map<K, List<NumberedMark>> index,
            K key,
            int owner,
            Predicate<MarkContext> place,
            int votes,
            boolean endsSearch) {
        int[] borrowers = IntStream.range(0, dialects.size())
                .filter(other -> other != owner && borrows(dialects.get(other), dialects.get(owner), key))
                .toArray();
        index.computeIfAbsent(key, first -> new ArrayList<>())
                .add(new NumberedMark(markCount++, owner, borrowers, place, votes, endsSearch));
    }

    private static boolean borrows(SqlDialect dialect, SqlDialect owner, Object key) {
        for (DialectMark mark : dialect.marks()) {
            if (mark instanceof BorrowedMarks borrowed && borrowed.test().test(owner, key)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a dialect's scripts have this extension, which is in lower case. */
    public boolean hasExtension(String extension) {
        return byExtension.containsKey(extension);
    }

    /** Whether other things than scripts have it too. */
    public boolean sharesExtension(String extension) {
        return sharedExtensions.contains(extension);
    }

    /** The dialect of what the window shows, by itself; {@link SqlDialect#GENERIC} if that has no mark. */
    public SqlDialect detect(TextWindow window) {
        return votes("", window.visible()).leader();
    }

    /** Counts the marks in a file's name and text, until they are decisive. */
    public DialectVotes votes(String fileName, TextWindow window) {
        MarkSearch search = new MarkSearch(new MarkContext(Lexer.lenient(window, SqlDialect.GENERIC)));
        search.count(
                byExtension.get(StringUtils.substringAfterLast(fileName, '.').toLowerCase(Locale.ROOT)));
        String heading = new String(window.chars, 0, Math.min(window.limit, HEADING_CHARS));
        byHeading.forEach((text, marks) -> search.count(heading.contains(text) ? marks : null));
        Lexer lexer = search.context.lexer();
        while (!search.ended && search.context.advance()) {
            lexer.anchor();
            // A mark may skip its line, and so change the token.
            List<NumberedMark> ofToken = byToken.get(lexer.token());
            char first = lexer.charAt(0);
            search.count(lexer.lookUp(byWord));
            search.count(first < ASCII ? bySymbol.get(first) : null);
            search.count(ofToken);
        }
        return search.votes;
    }

    private final class MarkSearch {
        final MarkContext context;
        final DialectVotes votes = new DialectVotes(dialects);
        private final byte[] timesCounted = new byte[markCount];
        boolean ended;

        MarkSearch(MarkContext context) {
            this.context = context;
        }

        void count(@Nullable List<NumberedMark> candidates) {
            for (int at = 0; candidates != null && at < candidates.size(); at++) {
                NumberedMark mark = candidates.get(at);
                int times = timesCounted[mark.number];
                if (mark.place.test(context) && times < (mark.votes == DialectMark.LIKELY ? 2 : 3)) {
                    timesCounted[mark.number]++;
                    votes.add(mark.owner, mark.borrowers, times == 0 ? mark.votes : 1);
                    ended |= mark.endsSearch || votes.areDecisive();
                }
            }
        }
    }
}

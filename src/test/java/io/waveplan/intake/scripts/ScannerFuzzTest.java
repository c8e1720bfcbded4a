package io.waveplan.intake.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.TextWindow;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.references.ReferenceScanner;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.Plans;
import java.io.StringReader;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No text may make the scanner fail, or take more than linear time or constant stack. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ScannerFuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1_000);
    private static final List<String> PIECES = Stream.concat(
                    Samples.ALL.stream()
                            .flatMap(sample -> Pattern.compile("\\w+|\\W")
                                    .matcher(sample)
                                    .results()
                                    .map(piece -> piece.group())),
                    Stream.concat(
                            Stream.of(Token.values()).map(Token::name),
                            Stream.of("$$", "q'", "/*", "\"\"", "[]", "''", "{{x}}", "\nGO\n", "\n/\n")))
            .distinct()
            .toList();

    @Test
    void aDamagedScriptGivesObjectsOrSaysThatItHasNone() {
        int read = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            String sql = damaged(new Random(seed));
            try {
                read += Inputs.read(Plans.upload("a.sql", sql.getBytes(UTF_8)))
                        .estate()
                        .units()
                        .size();
            } catch (InvalidInputException e) {
                assertThat(e.code()).isEqualTo(InvalidInputException.InputFault.NO_OBJECTS);
            } catch (RuntimeException e) {
                throw new AssertionError("Seed " + seed + ":\n" + sql, e);
            }
        }
        assertThat(read).isGreaterThan(ROUNDS);
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void anyRowOfTokensCanBeScanned(SqlDialect dialect) {
        int uses = 0;
        for (int seed = 0; seed < 10 * ROUNDS; seed++) {
            Random random = new Random(seed);
            String sql = random.ints(random.nextInt(24), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining(
                            " ",
                            pick(
                                    random,
                                    List.of(
                                            "",
                                            "create ",
                                            "create table ",
                                            "create function f ",
                                            "create trigger g ",
                                            "alter table t ",
                                            "create type t ",
                                            "create index ")),
                            ""));
            try {
                uses += ReferenceScanner.scan(sql, dialect, NameScope.DEFAULT)
                        .references()
                        .size();
                ScriptParser.parse("a.sql", TextWindow.of(sql, 1));
            } catch (RuntimeException e) {
                throw new AssertionError("Seed " + seed + ": " + sql, e);
            }
        }
        assertThat(uses).isPositive();
    }

    /** The first window shows the dialect, and the later ones end anywhere. */
    @Test
    void whereTheWindowEndsMakesNoDifference() {
        for (int seed = 0; seed < ROUNDS / 4; seed++) {
            Random random = new Random(seed);
            String sample = pick(random, Samples.ALL);
            String sql = sample + damaged(random, sample.repeat(4));
            TextWindow streamed =
                    new TextWindow(new StringReader(sql), sample.length() + random.nextInt(500), held -> {});

            assertThat(ScriptParser.parse("a.sql", streamed))
                    .as("seed %d", seed)
                    .isEqualTo(ScriptParser.parse("a.sql", TextWindow.of(sql, 1)));
        }
    }

    /** At this length, quadratic time would be hours. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(",
                "(select * from ",
                "/* ",
                "/* /* */",
                "[a",
                "$a",
                "a.",
                "with a as (",
                "begin ",
                "case ",
                "a as ",
                "if ",
                "create ",
                "exec (",
                "dbms_sql.parse() + ",
                "exec (@a) set @a = @a + 'from t' + ",
                "execute immediate a; a := a || '(' || ",
                "update a ",
                ", a as (select 1) delete a"
            })
    void repetitionOverflowsNothing(String piece) {
        for (String start : List.of(
                "create procedure p ", "GO\ncreate proc p as with a as (select 1) ", "create package body p as ")) {
            ParsedScript script = ScriptParser.parse("a.sql", TextWindow.of(start + piece.repeat(100_000), 1));

            assertThat(script.creates()).isNotEmpty();
        }
    }

    static Stream<SqlDialect> dialects() {
        return Stream.concat(
                        Stream.of(SqlDialect.GENERIC),
                        DatabaseTypes.all().stream().map(DatabaseType::sqlDialect))
                .distinct();
    }

    private static String damaged(Random random) {
        return damaged(random, pick(random, Samples.ALL));
    }

    private static String damaged(Random random, String sample) {
        StringBuilder sql = new StringBuilder(sample);
        for (int edits = 1 + random.nextInt(12); edits > 0; edits--) {
            int at = random.nextInt(sql.length());
            sql.replace(
                    at,
                    Math.min(sql.length(), at + random.nextInt(12)),
                    random.nextBoolean() ? "" : " " + pick(random, PIECES) + " ");
        }
        return sql.toString();
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

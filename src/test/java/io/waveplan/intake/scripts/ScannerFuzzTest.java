package io.waveplan.intake.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.TextWindow;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.references.ReferenceScanner;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.Plans;
import java.io.File;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No text may make the scanner fail, or take more than linear time or constant stack. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ScannerFuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1_000);
    /** The cases hold the syntax of every dialect. */
    private static final List<String> SCRIPTS =
            Stream.concat(Samples.ALL.stream(), scriptsOfCases()).toList();

    private static final List<String> PIECES = Stream.concat(
                    SCRIPTS.stream()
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
                ReadResult reading = Inputs.read(Plans.upload("a.sql", sql.getBytes(UTF_8)));
                read += reading.estate().units().size();
                assertThat(reading.rows().used() + reading.rows().reportedCount())
                        .as("seed %d", seed)
                        .isEqualTo(reading.rows().read());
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
        for (int seed = 0; seed < 4 * ROUNDS; seed++) {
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
                parse(TextWindow.of(sql, 1), dialect);
            } catch (RuntimeException e) {
                throw new AssertionError("Seed " + seed + ": " + sql, e);
            }
        }
        assertThat(uses).isPositive();
    }

    /** Scripts of all dialects are read in each, whole and through a window that ends anywhere. */
    @ParameterizedTest
    @MethodSource("dialects")
    void everyCreateIsAccountedForWhereverTheWindowEnds(SqlDialect dialect) {
        for (int seed = 0; seed < ROUNDS / 20; seed++) {
            Random random = new Random(seed);
            String sql = damaged(random, pick(random, Samples.ALL))
                    + Stream.generate(() -> damaged(random, pick(random, SCRIPTS)))
                            .limit(6)
                            .collect(Collectors.joining());
            ParsedScript whole = parse(TextWindow.of(sql, 1), dialect);
            RowCounts.RowTotals creates = whole.rows().totals();

            assertThat(parse(new TextWindow(new StringReader(sql), 1000 + random.nextInt(500), held -> {}), dialect))
                    .as("seed %d", seed)
                    .isEqualTo(whole);
            assertThat(creates.reportedCount() + whole.creates().size())
                    .as("seed %d", seed)
                    .isEqualTo(creates.read());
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

    @ParameterizedTest
    @MethodSource("dialects")
    void repetitionOverflowsNothingInAnyDialect(SqlDialect dialect) {
        for (String piece : List.of("(", "/*! ", "`a", "a-", "begin ", "create ", "\ndelimiter ;", "\ncreate table ")) {
            assertThat(parse(TextWindow.of("create procedure p() " + piece.repeat(10_000), 1), dialect)
                            .creates())
                    .isNotEmpty();
        }
    }

    static Stream<SqlDialect> dialects() {
        return Stream.concat(
                        Stream.of(SqlDialect.GENERIC),
                        DatabaseTypes.all().stream().map(DatabaseType::sqlDialect))
                .distinct();
    }

    private static String damaged(Random random) {
        return damaged(random, pick(random, random.nextBoolean() ? Samples.ALL : SCRIPTS));
    }

    private static ParsedScript parse(TextWindow text, SqlDialect dialect) {
        return ScriptParser.parse("a.sql", text, dialect, Runnable::run, created -> {});
    }

    private static Stream<String> scriptsOfCases() {
        return FileUtils.listFiles(new File("src/test/resources/cases/sql"), null, true).stream()
                .filter(file -> !file.getName().endsWith(".json"))
                .sorted()
                .map(file -> new String(Uncheck.get(() -> Files.readAllBytes(file.toPath())), UTF_8));
    }

    private static String damaged(Random random, String sample) {
        StringBuilder sql = new StringBuilder(sample);
        for (int edits = 1 + random.nextInt(12); edits > 0; edits--) {
            int at = random.nextInt(sql.length() + 1);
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

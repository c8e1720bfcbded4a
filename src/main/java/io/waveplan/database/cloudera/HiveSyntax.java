package io.waveplan.database.cloudera;

import static io.waveplan.sql.lexer.DialectMark.borrowed;
import static io.waveplan.sql.lexer.DialectMark.borrowedWords;
import static io.waveplan.sql.lexer.DialectMark.extensions;
import static io.waveplan.sql.lexer.DialectMark.sharedExtensions;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.surePhrases;
import static io.waveplan.sql.lexer.DialectMark.sureWords;

import io.waveplan.sql.lexer.DialectMark;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.MarkContext;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.BuiltInKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The SQL of Hive and Impala. */
public final class HiveSyntax {
    /** As much as it takes to find the statements that a server is sent, and what they create. */
    public static final SqlDialect TARGET = new SqlDialect(
            "HiveQL",
            Set.of(
                    DialectTrait.BACKSLASH_ESCAPES,
                    DialectTrait.DOUBLE_QUOTED_STRINGS,
                    DialectTrait.BACKTICK_NAMES,
                    DialectTrait.GLOBAL_TEMPORARY_ENDS_WITH_SESSION),
            List.of(),
            Map.of());

    private static final Set<DialectTrait> TRAITS = Set.of(
            DialectTrait.CASE_INSENSITIVE_NAMES,
            DialectTrait.DATABASES_ARE_SCHEMAS,
            DialectTrait.USE_STATEMENT,
            DialectTrait.USE_NAMES_KIND,
            DialectTrait.PATHS_IN_BACKTICKS,
            DialectTrait.NAMES_START_WITH_DIGITS,
            DialectTrait.QUOTED_NAMES_BY_SETTING,
            DialectTrait.UNQUOTED_COMMANDS,
            DialectTrait.FUNCTIONS_ARE_CLASSES,
            DialectTrait.NO_USER_TYPES,
            DialectTrait.CALL_STATEMENT,
            DialectTrait.FROM_FIRST_QUERIES);

    private static final WordTable<Boolean> SETTINGS = WordTable.setOf("hive hivevar hiveconf mapred mapreduce tez");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(?:hivevar|hiveconf|var):");
    private static final Pattern CLASS_NAME = Pattern.compile("'[a-z]\\w*+(?:\\.\\w++){2,20}+'");

    /** What Spark has in common with Hive, and neither owns. */
    public static final List<DialectMark> BORROWED =
            List.of(borrowed(Token.QUOTED, Token.STRING, Token.MACRO, Token.AS), borrowedWords("""
            nvl clustered ilike qualify struct options * replace copy identifier iff variant dateadd ifnull group_concat timestamp_ntz
            timestamp_ltz sqlexception from join table view exists into distribute external"""));

    private static final List<DialectMark> MARKS = Stream.concat(
                    BORROWED.stream(),
                    Stream.of(
                            sureWords(
                                    "tblproperties serdeproperties dbproperties msck inpath collect_set collect_list posexplode"),
                            surePhrases(
                                    "row format delimited",
                                    "row format serde",
                                    "stored as",
                                    "stored by",
                                    "lateral view",
                                    "overwrite table",
                                    "partitioned by",
                                    "clustered by",
                                    "map <",
                                    "add jar",
                                    "using jar",
                                    "temporary macro",
                                    "invalidate metadata"),
                            sure(
                                    Token.SET,
                                    at -> at.isFirstOnLine()
                                            && at.lexer().isFollowedBy(SETTINGS)
                                            && at.skipClientCommand()),
                            sure(
                                    "dfs",
                                    at -> at.isFirstOnLine()
                                            && at.lexer().isFollowedByAny("-")
                                            && at.skipClientCommand()),
                            sure("$", at -> VARIABLE.matcher(at.lexer().text()).lookingAt()),
                            sure(Token.STRING, HiveSyntax::isClassName),
                            extensions("hql hiveql"),
                            sharedExtensions("q hive")))
            .toList();

    private static final Map<BuiltInKind, String> BUILT_IN_NAMES =
            Map.of(BuiltInKind.SYSTEM_SCHEMA, "sys", BuiltInKind.COMMON_FUNCTION, """
            add_months array array_contains collect_list collect_set concat_ws date_add date_format date_sub datediff explode
            from_unixtime get_json_object hash inline json_tuple last_day map mask named_struct posexplode regexp_extract size
            split stack str_to_map struct unix_timestamp""");

    public static final SqlDialect DIALECT = TARGET.relative("HiveQL", TRAITS, Set.of(), MARKS, BUILT_IN_NAMES);

    private HiveSyntax() {}

    private static boolean isClassName(MarkContext at) {
        return at.isInRoutineHeader()
                && at.follows(Token.AS)
                && CLASS_NAME.matcher(at.lexer().text()).matches();
    }
}

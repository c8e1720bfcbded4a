package io.waveplan.database.snowflake;

import static io.waveplan.sql.lexer.DialectMark.borrowed;
import static io.waveplan.sql.lexer.DialectMark.borrowedWords;
import static io.waveplan.sql.lexer.DialectMark.likely;
import static io.waveplan.sql.lexer.DialectMark.likelyWords;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.surePhrases;
import static io.waveplan.sql.lexer.DialectMark.sureWords;

import io.waveplan.sql.lexer.DialectMark;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Lexer;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.names.BuiltInKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Snowflake's SQL and Snowflake Scripting, in scripts for its clients. */
public final class SnowflakeSyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            DialectTrait.DOUBLE_SLASH_COMMENTS,
            DialectTrait.BACKSLASH_ESCAPES,
            DialectTrait.DOLLAR_QUOTES,
            DialectTrait.SCRIPTING_BLOCKS,
            DialectTrait.DECLARE_BEFORE_BLOCK,
            DialectTrait.GLOBAL_TEMPORARY_ENDS_WITH_SESSION,
            DialectTrait.FOLDS_TO_UPPER_CASE,
            DialectTrait.OMITTED_SCHEMAS,
            DialectTrait.USE_NAMES_KIND,
            DialectTrait.CREATE_CHANGES_SCOPE,
            DialectTrait.NAMES_RESOLVE_IN_OWN_SCHEMA,
            DialectTrait.IDENTIFIER_CLAUSE,
            DialectTrait.COLON_PATHS,
            DialectTrait.CLIENT_PLACEHOLDERS,
            DialectTrait.DATABASE_CHOSEN_BY_CLIENT,
            DialectTrait.STAGES_AND_STREAMS,
            DialectTrait.TAGS_AND_SHARED_POLICIES,
            DialectTrait.CLOUD_TABLES,
            DialectTrait.SEMI_STRUCTURED_TYPES,
            DialectTrait.OVERLOADED_FUNCTIONS,
            DialectTrait.OVERLOADED_PROCEDURES,
            DialectTrait.CALL_STATEMENT,
            DialectTrait.SQL_IN_FOREIGN_BODIES,
            DialectTrait.COPY_INTO,
            DialectTrait.SEQUENCE_PSEUDOCOLUMNS,
            DialectTrait.TRUNCATE_WITHOUT_TABLE);

    /** Two slashes alone on a line are a delimiter of MySQL's client. */
    private static final Pattern REST_OF_COMMENT = Pattern.compile("/[ \\t]*+\\S");

    private static final Pattern GIVEN_NAME = Pattern.compile("\\s*+\\(\\s*+['$:]");
    private static final Pattern PLACE =
            Pattern.compile("(?i)[ \\t]++(?:role|warehouse|database|schema)[ \\t]++[\\w\"$&{<]");
    private static final Pattern DATABASE_AND_SCHEMA = Pattern.compile("[ \\t]++\\w++\\.\\w");
    private static final Pattern OWN_KIND = Pattern.compile(
            "(?i)\\s++(?:stage|stream|task|pipe|alert|tag|warehouse|transient|secure|dynamic|hybrid|file\\s++format|masking\\s++policy)\\s");

    private static final List<DialectMark> MARKS = List.of(
            likelyWords("variant iff dateadd"),
            sureWords("""
 timestamp_ntz timestamp_ltz timestamp_tz target_lag object_construct array_construct accountadmin
 data_retention_time_in_days system$stream_has_data account_usage runtime_version"""),
            surePhrases(
                    "replace table",
                    "copy into",
                    "lateral flatten",
                    "language javascript",
                    "copy grants",
                    "file_format = ("),
            likely(Token.USE, at -> at.precedes(DATABASE_AND_SCHEMA)),
            sure(Token.USE, at -> at.precedes(PLACE)),
            sure("create replace", at -> at.precedes(OWN_KIND)),
            sure("identifier", at -> at.precedes(GIVEN_NAME)),
            sure("/", at -> at.precedes(REST_OF_COMMENT) && skipsComment(at.lexer())),
            borrowedWords("ilike timestamptz nvl sysdate dual varchar2 nvarchar getdate qualify volatile byteint"),
            borrowed(Token.DOUBLE_COLON, Token.STRING, Token.AS, Token.VARIABLE));

    private static final Map<BuiltInKind, String> BUILT_IN_NAMES = Map.ofEntries(
            Map.entry(BuiltInKind.SYSTEM_SCHEMA, "account_usage organization_usage"),
            Map.entry(BuiltInKind.GLOBAL_OBJECT, "dual"),
            Map.entry(BuiltInKind.UNQUALIFIED_OBJECT, "system\\$.+ \\$\\d+"),
            Map.entry(BuiltInKind.SUPPLIED_DATABASE, "snowflake snowflake_sample_data"),
            Map.entry(BuiltInKind.COMMON_FUNCTION, "flatten generator iff dateadd datediff parse_json hash split get"));

    public static final SqlDialect DIALECT = new SqlDialect("Snowflake SQL", TRAITS, MARKS, BUILT_IN_NAMES);

    private SnowflakeSyntax() {}

    /** After a colon, the slashes are those of a URL. */
    private static boolean skipsComment(Lexer lexer) {
        boolean comment = lexer.isFirstOnLine() || lexer.previous() != Token.OTHER;
        if (comment) {
            lexer.takeLine();
        }
        return comment;
    }
}

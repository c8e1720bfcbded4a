package io.waveplan.database.mysql;

import static io.waveplan.sql.lexer.DialectMark.borrowed;
import static io.waveplan.sql.lexer.DialectMark.borrowedWords;
import static io.waveplan.sql.lexer.DialectMark.extensions;
import static io.waveplan.sql.lexer.DialectMark.heading;
import static io.waveplan.sql.lexer.DialectMark.likelyWords;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.surePhrases;
import static io.waveplan.sql.lexer.DialectMark.sureWords;

import io.waveplan.sql.lexer.DialectMark;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.MarkContext;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.names.BuiltInKind;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The SQL of MySQL and MariaDB, in scripts for their command-line client. */
public final class MySqlSyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            DialectTrait.HASH_COMMENTS,
            DialectTrait.VERSIONED_COMMENTS,
            DialectTrait.DOUBLE_MINUS_OPERATOR,
            DialectTrait.BACKSLASH_ESCAPES,
            DialectTrait.DOUBLE_QUOTED_STRINGS,
            DialectTrait.SQL_MODES,
            DialectTrait.BINARY_ROWS,
            DialectTrait.QUOTED_NAMES_BY_SETTING,
            DialectTrait.BACKTICK_NAMES,
            DialectTrait.NAMES_START_WITH_DIGITS,
            DialectTrait.FEW_RESERVED_WORDS,
            DialectTrait.DATABASES_ARE_SCHEMAS,
            DialectTrait.USE_STATEMENT,
            DialectTrait.AT_SIGN_VARIABLES,
            DialectTrait.DELIMITER_COMMAND,
            DialectTrait.ANY_STATEMENT_AS_BODY,
            DialectTrait.SCHEDULED_EVENTS,
            DialectTrait.NO_USER_TYPES,
            DialectTrait.SEQUENCE_FUNCTIONS,
            DialectTrait.CALL_STATEMENT,
            DialectTrait.EXECUTE_RUNS_STRING,
            DialectTrait.TABLE_QUERIES,
            DialectTrait.JOINS_IN_UPDATE,
            DialectTrait.TRUNCATE_WITHOUT_TABLE);

    private static final List<DialectMark> MARKS = List.of(
            likelyWords("unsigned group_concat ifnull curdate"),
            sureWords("""
                    auto_increment innodb myisam utf8mb4 utf8mb3 mediumint tinytext mediumtext longtext mediumblob longblob zerofill
                    sql_mode foreign_key_checks last_insert_id straight_join performance_schema"""),
            surePhrases("engine =", "definer =", "algorithm =", "duplicate key update", "default charset"),
            sure(Token.QUOTED, at -> at.startsWith('`')),
            sure("#", MySqlSyntax::isComment),
            sure("delimiter", MySqlSyntax::isDelimiterCommand),
            heading("-- MySQL dump"),
            heading("-- MariaDB dump"),
            heading("-- phpMyAdmin SQL Dump"),
            heading("MySQL Workbench"),
            extensions("mysql"),
            borrowed(Token.VARIABLE, Token.IS, Token.AS),
            borrowedWords("sqlexception dual serial nvarchar nocache nocycle replace \\"));

    private static final Map<BuiltInKind, String> BUILT_IN_NAMES = Map.of(
            BuiltInKind.SYSTEM_SCHEMA, "mysql performance_schema sys ndbinfo",
            BuiltInKind.GLOBAL_OBJECT, "dual",
            // The tables of MariaDB's Sequence engine are there in every database.
            BuiltInKind.SUPPLIED_OBJECT, "seq_\\d+_to_\\d+(?:_step_\\d+)?",
            BuiltInKind.COMMON_FUNCTION, """
                    concat_ws curdate database date date_add date_format date_sub datediff day field find_in_set group_concat
                    hex ifnull json_extract locate month password rand sleep time timestamp user uuid version week year""");

    public static final SqlDialect DIALECT = new SqlDialect("MySQL", TRAITS, MARKS, BUILT_IN_NAMES);

    private MySqlSyntax() {}

    /** T-SQL's temporary tables start so too, but go on with a letter. */
    private static boolean isComment(MarkContext at) {
        char next = at.lexer().charAt(at.lexer().charAt(1) == '#' ? 2 : 1);
        return (next <= ' ' || "#-=*".indexOf(next) >= 0) && at.skipClientCommand();
    }

    /** The option of a COPY has a string after it, and a column its type. */
    private static boolean isDelimiterCommand(MarkContext at) {
        return at.isFirstOnLine() && at.lexer().isFollowedByAny("$/;|@#~^!") && at.skipClientCommand();
    }
}

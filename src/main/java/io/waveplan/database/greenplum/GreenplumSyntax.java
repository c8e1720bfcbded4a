package io.waveplan.database.greenplum;

import static io.waveplan.sql.lexer.DialectMark.borrowedFrom;
import static io.waveplan.sql.lexer.DialectMark.borrowedWords;
import static io.waveplan.sql.lexer.DialectMark.heading;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.surePhrases;
import static io.waveplan.sql.lexer.DialectMark.sureWords;

import io.waveplan.database.postgresql.PostgresSyntax;
import io.waveplan.sql.lexer.DialectMark;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.names.BuiltInKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Greenplum's SQL, which is PostgreSQL's with tables that are spread over segments. */
final class GreenplumSyntax {

    private static final Set<DialectTrait> ADDED =
            Set.of(DialectTrait.NUMBERED_PARTITION_TABLES, DialectTrait.WEB_TABLES);

    private static final Pattern OWN_PROTOCOL = Pattern.compile("(?i)\\s*+\\(\\s*+'(?:gpfdists?|gphdfs|pxf)://");

    private static final List<DialectMark> MARKS = List.of(
            surePhrases(
                    "distributed by (",
                    "distributed randomly",
                    "distributed replicated",
                    "readable external",
                    "writable external",
                    "external web",
                    "segment reject limit",
                    "gp_toolkit .",
                    "subpartition template ( start"),
            sure(
                    "appendonly appendoptimized",
                    at -> at.precedes(Token.EQUALS) && (at.follows(Token.OPEN_PAREN) || at.follows(Token.COMMA))),
            sure("location", at -> at.precedes(OWN_PROTOCOL)),
            sure("every", at -> at.follows(Token.CLOSE_PAREN) && at.precedes(Token.OPEN_PAREN)),
            sure(
                    Token.PARTITION,
                    at -> at.follows(Token.DEFAULT) && at.precedes(Token.WORD) && !at.isOutsideParentheses()),
            sureWords(
                    "gp_segment_id gp_segment_configuration gp_distribution_policy gp_dist_random gp_default_storage_options"),
            heading("-- Greenplum Database database dump"),
            borrowedFrom(PostgresSyntax.DIALECT),
            borrowedWords("external nvl"));

    private static final Map<BuiltInKind, String> BUILT_IN_NAMES = Map.of(
            BuiltInKind.SYSTEM_SCHEMA, "gp_toolkit pg_aoseg pg_bitmapindex pg_ext_aux",
            BuiltInKind.SUPPLIED_OBJECT, """
                    gp_(?:id|pgdatabase|configuration|fastsequence|endpoints|relation_node|interfaces|global_sequence)
                    gp_(?:segment|configuration|distribution|distributed|persistent|partition|transaction|version|session)_.+
                    gp_(?:stat|statio|resgroup|resqueue|resq|fault|db|backend|suboverflowed)_.+""");

    static final SqlDialect DIALECT =
            PostgresSyntax.DIALECT.relative("Greenplum SQL", ADDED, Set.of(), MARKS, BUILT_IN_NAMES);

    private GreenplumSyntax() {}
}

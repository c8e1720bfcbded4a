package io.waveplan.database.databricks;

import static io.waveplan.sql.lexer.DialectMark.borrowed;
import static io.waveplan.sql.lexer.DialectMark.borrowedFrom;
import static io.waveplan.sql.lexer.DialectMark.heading;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.surePhrases;
import static io.waveplan.sql.lexer.DialectMark.sureWords;

import io.waveplan.database.cloudera.HiveSyntax;
import io.waveplan.sql.lexer.DialectMark;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.MarkContext;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.names.BuiltInKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Spark SQL with what Databricks adds, in scripts and in notebooks that are saved as SQL. */
public final class SparkSyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            DialectTrait.NESTED_COMMENTS,
            DialectTrait.RAW_STRINGS,
            DialectTrait.IDENTIFIER_CLAUSE,
            DialectTrait.COLON_PATHS,
            DialectTrait.SCRIPTING_BLOCKS,
            DialectTrait.DOLLAR_QUOTES,
            DialectTrait.NOTEBOOK_CELLS,
            DialectTrait.CATALOGS_AND_VOLUMES,
            DialectTrait.PIPELINE_TABLES,
            DialectTrait.PATHS_AS_TABLES,
            DialectTrait.KEYWORDS_AS_NAMES,
            DialectTrait.CTES_WITHOUT_AS,
            DialectTrait.TABLE_QUERIES);

    private static final Pattern PATH = Pattern.compile("\\.`[^`]*/");
    private static final Pattern AFTER_DATA_SOURCE = Pattern.compile(
            "(?i)\\s*+(?:;|$|(?:location|partitioned|options|tblproperties|comment|cluster|as\\s++(?:select|with))\\b)");

    private static final List<DialectMark> MARKS = Stream.concat(
                    HiveSyntax.BORROWED.stream(),
                    Stream.of(
                            heading("-- Databricks notebook source"),
                            sureWords("zorder read_files cloud_files hive_metastore spark_catalog global_temp"),
                            surePhrases(
                                    "use catalog",
                                    "or refresh",
                                    "live table",
                                    "live view",
                                    "streaming table",
                                    "volume if not",
                                    "shallow clone",
                                    "deep clone",
                                    "version as of",
                                    "changes into",
                                    "set spark ."),
                            sure("catalog volume widget", at -> at.follows(Token.CREATE) || at.follows(Token.EXTERNAL)),
                            sure("delta parquet orc avro csv iceberg hudi json", SparkSyntax::isDataSource),
                            borrowedFrom(HiveSyntax.DIALECT),
                            borrowed(Token.DOUBLE_COLON, Token.USE)))
            .toList();

    private static final Map<BuiltInKind, String> BUILT_IN_NAMES = Map.of(
            BuiltInKind.SUPPLIED_DATABASE,
            "system samples",
            BuiltInKind.COMMON_FUNCTION,
            "filter from_json range sequence transform");

    public static final SqlDialect DIALECT =
            HiveSyntax.DIALECT.relative("Spark SQL", TRAITS, Set.of(), MARKS, BUILT_IN_NAMES);

    private SparkSyntax() {}

    /** A MERGE may be USING a table that is called delta. */
    private static boolean isDataSource(MarkContext at) {
        if (!at.follows(Token.USING)) {
            return at.precedes(PATH);
        }
        return at.precedes(AFTER_DATA_SOURCE);
    }
}

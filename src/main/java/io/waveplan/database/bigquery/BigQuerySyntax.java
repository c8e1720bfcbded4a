package io.waveplan.database.bigquery;

import static io.waveplan.sql.lexer.DialectMark.borrowed;
import static io.waveplan.sql.lexer.DialectMark.borrowedWords;
import static io.waveplan.sql.lexer.DialectMark.likelyPhrases;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.surePhrases;
import static io.waveplan.sql.lexer.DialectMark.sureWords;

import io.waveplan.sql.lexer.DialectMark;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.names.BuiltInKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** GoogleSQL as BigQuery has it, with its procedural language. */
public final class BigQuerySyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            DialectTrait.HASH_COMMENTS,
            DialectTrait.BACKSLASH_ESCAPES,
            DialectTrait.DOUBLE_QUOTED_STRINGS,
            DialectTrait.TRIPLE_QUOTES,
            DialectTrait.BACKTICK_NAMES,
            DialectTrait.BACKSLASH_ESCAPES_IN_NAMES,
            DialectTrait.SCRIPTING_BLOCKS,
            DialectTrait.TABLE_FUNCTIONS,
            DialectTrait.GLOBAL_TEMPORARY_ENDS_WITH_SESSION,
            DialectTrait.PATHS_IN_BACKTICKS,
            DialectTrait.HYPHENATED_NAMES,
            DialectTrait.WILDCARD_TABLES,
            DialectTrait.DATASET_VARIABLES,
            DialectTrait.AT_SIGN_VARIABLES,
            DialectTrait.PARAMETERS_IN_NAMES,
            DialectTrait.DATABASE_CHOSEN_BY_CLIENT,
            DialectTrait.CLOUD_TABLES,
            DialectTrait.ROW_ACCESS_POLICIES_ON_TABLES,
            DialectTrait.MODELS,
            DialectTrait.FROM_FIRST_QUERIES,
            DialectTrait.ARRAY_PATHS_IN_FROM,
            DialectTrait.NAMES_START_WITH_DIGITS,
            DialectTrait.NO_USER_TYPES,
            DialectTrait.CALL_STATEMENT,
            DialectTrait.MERGE_WITHOUT_INTO);

    /** A path in one pair of backticks, or one that starts with a project's hyphenated name. */
    private static final Pattern PATH =
            Pattern.compile("\\s++(?:`[\\w${} :-]++\\.[\\w${} .*-]++`|`?+[A-Za-z]\\w*+(?:-\\w++)++`?+\\.[\\w`-]++\\.)");

    private static final Pattern ROUTINE_OF_QUERY = Pattern.compile("(?i)\\s++function\\s");

    private static final List<DialectMark> MARKS = List.of(
            likelyPhrases("options (", "struct <", "struct (", "* except", "* replace"),
            sureWords("""
 int64 float64 bignumeric safe_cast safe_divide safe_offset countif generate_array generate_date_array
 farm_fingerprint _table_suffix _partitiontime _partitiondate timestamp_trunc timestamp_diff format_date"""),
            surePhrases("language js", "any type", "replace model", "snapshot table", "with offset"),
            sure("from join table view exists function procedure model into call", at -> at.precedes(PATH)),
            sure(
                    Token.QUOTED,
                    at -> at.startsWith('"')
                            && at.lexer().charAt(1) == '"'
                            && at.lexer().charAt(2) == '"'),
            sure(Token.TABLE, at -> at.followsDefiningVerb() && at.precedes(ROUTINE_OF_QUERY)),
            borrowedWords("` # replace qualify"),
            borrowed(Token.QUOTED, Token.VARIABLE, Token.AS, Token.STRING));

    private static final Map<BuiltInKind, String> BUILT_IN_NAMES = Map.ofEntries(
            // The prefixes of functions, which a dataset may be called too.
            Map.entry(BuiltInKind.QUALIFIED_OBJECT, """
                    .+\\.__(?:tables|tables_summary|partitions_summary)__ (?:safe|hll_count|kll_quantiles|aead)\\..+
                    net\\.(?:host|reg_domain|public_suffix|(?:safe_)?ip\\w+) keys\\.\\w*key\\w* bq\\.(?:abort_session|refresh_\\w+|jobs)
                    ml\\.(?:\\w*predict|\\w*evaluate|\\w*forecast|\\w*explain|\\w*weights|\\w+_(?:info|scaler|encoder)|generate_\\w+)
                    ml\\.(?:recommend|transform|distance|detect_anomalies|confusion_matrix|roc_curve|centroids|ngrams|\\w*bucketize)
                    ml\\.(?:feature_cross|feature_importance|imputer|normalizer|polynomial_expand|arima_coefficients|translate)
                    ai\\.(?:generate\\w*|forecast|classify|score|if|embed|similarity)"""),
            Map.entry(BuiltInKind.COMMON_FUNCTION, "if ifnull date timestamp struct array split offset ordinal"));

    public static final SqlDialect DIALECT = new SqlDialect("GoogleSQL", TRAITS, MARKS, BUILT_IN_NAMES);

    private BigQuerySyntax() {}
}

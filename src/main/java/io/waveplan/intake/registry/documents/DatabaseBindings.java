package io.waveplan.intake.registry.documents;

import io.waveplan.intake.format.ShortList;
import java.io.StringReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * The databases that the tokens in SCAI's converted SQL stand for on the target. The file's format is that of the skill
 * {@code configure-sandbox-profile} in Snowflake-Labs/cortex-code-migrations.
 */
public record DatabaseBindings(Map<String, String> databases) {
    /** Its path within a project. */
    public static final String FILE = ".scai/bindings/database-bindings.yaml";

    public static final DatabaseBindings NONE = new DatabaseBindings(Map.of());

    private static final String TOKEN_FORMS = "\\$\\{(?<dollar>[^{}\\n]{1,255}+)}|<%\\s*+(?<angle>[^%\\n]{1,255}+)%>";
    private static final Pattern TOKEN = Pattern.compile(TOKEN_FORMS);

    /** A comment, which is passed over, or a token with what shows that it stands for a database. */
    private static final Pattern TOKEN_IN_CONTEXT = Pattern.compile(
            "(?is)--[^\\n]*+|/\\*.*?(?:\\*/|\\z)|(?<keyword>\\b(?:USE|DATABASE|EXISTS)\\s++\"?)?(?<token>" + TOKEN_FORMS
                    + ")(?<dot>\"?\\.[\\p{L}_\".])?");

    private static final Pattern JAVASCRIPT = Pattern.compile("(?i)\\bLANGUAGE\\s++JAVASCRIPT\\b");
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][\\w$]*+");

    /** A token may stand in a string or a routine's body, so a name holds nothing that could end one, or start a comment. */
    private static final Pattern NAME =
            Pattern.compile("(?!.*(?:\\$\\$|--))(\"?)[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_$ -]{0,254}+\\1");

    /** Reads the map {@code snow}. What it can't use binds nothing, and goes to {@code onFault} as a clause. */
    public static DatabaseBindings parse(String yaml, Consumer<String> onFault) {
        Node root;
        try {
            // As nodes, so that a database called NO or 010 stays text, and no tag can make an object.
            root = new Yaml().compose(new StringReader(yaml));
        } catch (YAMLException e) {
            onFault.accept(
                    e instanceof MarkedYAMLException marked && marked.getProblemMark() != null
                            ? "it isn't valid YAML at line "
                                    + (marked.getProblemMark().getLine() + 1)
                            : "it isn't valid YAML");
            return NONE;
        }
        List<NodeTuple> bindings = entriesOf(root).stream()
                .filter(entry -> textOf(entry.getKeyNode()).equals("snow"))
                .flatMap(entry -> entriesOf(entry.getValueNode()).stream())
                .toList();
        if (bindings.isEmpty()) {
            onFault.accept("it has no map snow, from each token to its database");
        }
        Map<String, String> databases = new HashMap<>();
        Set<String> seen = new HashSet<>();
        for (NodeTuple binding : bindings) {
            String key = textOf(binding.getKeyNode());
            String value = textOf(binding.getValueNode());
            // An earlier version of the skill has the two the other way round.
            Matcher reversed = TOKEN.matcher(value);
            String token = reversed.matches() ? nameIn(reversed) : key;
            String database = reversed.matches() ? key : value;
            String line = "line " + (binding.getKeyNode().getStartMark().getLine() + 1);
            if (!seen.add(token) && !database.equals(databases.get(token))) {
                databases.remove(token);
                onFault.accept(line + " binds a token a second time");
            } else if (NAME.matcher(database).matches()) {
                databases.put(token, database);
            } else {
                onFault.accept(line + " gives no database's name, which has only letters, digits, blanks, _, $ and -");
            }
        }
        return new DatabaseBindings(databases);
    }

    /**
     * The tokens that stand where only a database can. Elsewhere such text may be a pattern for LIKE, and in JavaScript
     * <code>${name}</code> is the language's own.
     */
    public static List<String> tokensIn(String sql) {
        if (!mayHaveTokens(sql)) {
            return List.of();
        }
        Matcher script = JAVASCRIPT.matcher(sql);
        int scriptStart = script.find() ? script.start() : sql.length();
        Set<String> tokens = new LinkedHashSet<>();
        for (Matcher found = TOKEN_IN_CONTEXT.matcher(sql); found.find(); ) {
            if ((found.group("keyword") != null || found.group("dot") != null)
                    && (found.group("angle") != null || found.start() < scriptStart)) {
                tokens.add(found.group("token"));
            }
        }
        return List.copyOf(tokens);
    }

    public static String unboundMessage(List<String> tokens) {
        return "No database is bound to %s in the converted SQL. Name each under snow in %s, and load the catalog again."
                .formatted(ShortList.of(tokens, 5), FILE);
    }

    static boolean mayHaveTokens(String sql) {
        return sql.contains("${") || sql.contains("<%");
    }

    /** Replaces each token that it binds, wherever that stands, as dynamic SQL has them in strings. */
    public String bind(String sql) {
        Matcher tokens = TOKEN.matcher(sql);
        return tokens.replaceAll(token -> {
            String database = databases.get(nameIn(tokens));
            return Matcher.quoteReplacement(database == null ? token.group() : identifier(database, token, sql));
        });
    }

    private static String identifier(String database, MatchResult token, String sql) {
        String bare = StringUtils.unwrap(database, '"');
        boolean inQuotes = sql.startsWith("\"", token.start() - 1) && sql.startsWith("\"", token.end());
        return inQuotes || PLAIN_NAME.matcher(database).matches() ? bare : '"' + bare + '"';
    }

    private static String nameIn(Matcher token) {
        return Objects.requireNonNullElse(token.group("dollar"), token.group("angle"))
                .strip();
    }

    private static List<NodeTuple> entriesOf(@Nullable Node node) {
        return node instanceof MappingNode map ? map.getValue() : List.of();
    }

    private static String textOf(Node node) {
        return node instanceof ScalarNode scalar && !scalar.getTag().equals(Tag.NULL)
                ? scalar.getValue().strip()
                : "";
    }
}

package io.waveplan.execution;

import io.waveplan.testing.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills a PostgreSQL database with random tables, rows, and the features of {@code features.sql}. */
final class RandomSchema {
    private static final List<String> FEATURES = TestDatabase.script("features")
            .lines()
            .filter(line -> !line.startsWith("--"))
            .toList();
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([a-z]{1,2})}");
    private static final Pattern CHOICE = Pattern.compile("\\{([^{}]*)}");
    private static final List<String> NAMES = List.of(
            "plain%d",
            "plain%d",
            "Mixed%d",
            "\"Mixed%d\"",
            "\"two words %d\"",
            "\"a.b%d\"",
            "\"q\"\"%d\"",
            "\"it's;%d\"",
            "größe%d",
            "\"%d?\"",
            "\"f(%d)\"",
            "\"%%s $1 \\%d\"",
            "n%d_that_is_as_long_as_a_name_can_be_or_very_nearly_that_long");
    private static final List<String> TEXTS =
            List.of("'plain'", "'it''s; -- \"so\"'", "E'tab\\t line\\n \\\\N'", "'⚓ $$ ? %s'", "' '");
    private static final List<List<String>> TYPES_AND_VALUES = List.of(
            List.of("text", "''", "E'\\\\.'", "E'a\\r\\nb'", "repeat('long ', 9000)"),
            List.of("char(4)", "'a'", "''"),
            List.of("numeric", "'NaN'", "1.500", "1e-30"),
            List.of("numeric(8, 3)", "-0.001", "99999.999"),
            List.of("float8", "'-0'", "'Infinity'", "0.1::float8 + 0.2", "5e-324"),
            List.of("real", "'NaN'", "1e-40"),
            List.of("bigint", "-9223372036854775807", "0"),
            List.of("boolean", "true", "false"),
            List.of("bytea", "''", "'\\x00ff5c'"),
            List.of("date", "'infinity'", "'0044-03-15 BC'"),
            List.of("timestamptz", "'2026-03-29 01:30:00.123456+00'", "'-infinity'"),
            List.of("timetz", "'24:00+05:45'"),
            List.of("interval", "'-1 year 2 days -03:00:00.5'", "'24 hours'"),
            List.of("json", "'{\"a\": 1,  \"a\": 2}'", "'null'"),
            List.of("jsonb", "'[1.0, \"\\n\"]'"),
            List.of("int[]", "'{}'", "'[0:1]={1,NULL}'", "'{{1},{2}}'"),
            List.of("money", "12.34"),
            List.of("point", "'(0.1,-1e300)'"),
            List.of("varbit", "B''", "B'0101'"),
            List.of("inet", "'::1/64'"),
            List.of("tsvector", "'a:1 b:2A'"));
    private static final String RELATIONS = """
            select format('%s.%I', relnamespace::regnamespace, relname) from pg_class
            where oid >= 16384 and relkind in (KINDS) order by oid""";

    private final Random random;
    private final Statement database;
    private final List<String> schemas = new ArrayList<>(List.of("public"));
    private final StringBuilder script = new StringBuilder();
    private int names;

    private RandomSchema(Random random, Statement database) {
        this.random = random;
        this.database = database;
    }

    /** Returns the statements that it ran, as a script. */
    static String fill(TestDatabase empty, Random random, int features) throws SQLException {
        try (Connection connection = DriverManager.getConnection(empty.url() + "&preferQueryMode=simple");
                Statement database = connection.createStatement()) {
            database.setEscapeProcessing(false);
            return new RandomSchema(random, database).fill(features);
        }
    }

    private String fill(int features) throws SQLException {
        run("SET search_path = public");
        schemas.add(newName());
        run("create schema %1$s; comment on schema %1$s is %2$s".formatted(schemas.get(1), oneOf(TEXTS)));
        for (int table = 0; table < 3; table++) {
            addTable();
        }
        List<String> chosen = new ArrayList<>(FEATURES);
        Collections.shuffle(chosen, random);
        List<String> some = new ArrayList<>(chosen.subList(0, features));
        // These repeat a table as it is at that moment. A script that alters it later is refused, which shows little.
        some.sort(Comparator.comparing(feature -> feature.contains("(like ") || feature.contains("attach partition")));
        for (String feature : some) {
            for (int tries = 0; tries < 3; tries++) {
                String sql = expand(feature);
                try {
                    run(sql);
                    break;
                } catch (SQLException e) {
                    // It doesn't suit this table, or this version.
                }
            }
        }
        for (String view : column(
                "select oid::regclass from pg_class where relkind = 'm' and relispopulated order by pg_class.oid")) {
            database.execute("refresh materialized view " + view);
        }
        return script.toString();
    }

    private void addTable() throws SQLException {
        String table = oneOf(schemas) + "." + newName();
        StringJoiner columns = new StringJoiner(", ", "(id int, ", ")");
        List<List<String>> types = List.of(oneOf(TYPES_AND_VALUES), oneOf(TYPES_AND_VALUES), oneOf(TYPES_AND_VALUES));
        types.forEach(type -> columns.add(newName() + " " + type.get(0)));
        run("create table " + table + " " + columns);
        for (int id = 1; id <= 6; id++) {
            StringJoiner row = new StringJoiner(", ", "(" + id + ", ", ")");
            types.forEach(type -> row.add(random.nextInt(5) == 0 ? "null" : oneOf(type.subList(1, type.size()))));
            database.execute("insert into " + table + " values " + row);
        }
    }

    /** The choices are made first, so that no name or text is taken for one. */
    private String expand(String feature) throws SQLException {
        String sql = PLACEHOLDER.matcher(feature).replaceAll("<$1>");
        while (CHOICE.matcher(sql).find()) {
            sql = CHOICE.matcher(sql)
                    .replaceAll(choice -> Matcher.quoteReplacement(
                            oneOf(List.of(choice.group(1).split("\\|", -1)))));
        }
        Map<String, String> values = values();
        return Pattern.compile("<([a-z]{1,2})>")
                .matcher(sql)
                .replaceAll(name -> Matcher.quoteReplacement(values.get(name.group(1))));
    }

    private Map<String, String> values() throws SQLException {
        List<String> tables = column(RELATIONS.replace("KINDS", "'r', 'p'"));
        // The later ones are the partitions and heirs.
        String table = tables.get(Math.max(random.nextInt(tables.size()), random.nextInt(tables.size())));
        String oid = literal(table) + "::regclass";
        Map<String, String> values = new HashMap<>(Map.of(
                "s",
                oneOf(schemas),
                "n",
                newName(),
                "m",
                newName(),
                "o",
                newName(),
                "t",
                table,
                "u",
                oneOf(tables),
                "x",
                oneOf(TEXTS)));
        values.put("ts", anyOf("select relnamespace::regnamespace from pg_class where oid = " + oid));
        values.put("v", anyOf(RELATIONS.replace("KINDS", "'v'")));
        values.put(
                "c",
                anyOf(
                        "select quote_ident(attname) from pg_attribute where attnum > 0 and not attisdropped and attrelid = %s order by attnum"
                                .formatted(oid)));
        values.put(
                "i",
                anyOf(
                        "select quote_ident(relname) from pg_index join pg_class on oid = indexrelid where indrelid = %s order by oid"
                                .formatted(oid)));
        values.put(
                "k",
                anyOf("select quote_ident(conname) from pg_constraint where conislocal and conrelid = %s order by oid"
                        .formatted(oid)));
        values.put("q", literal(values.get("s") + "." + values.get("n")));
        values.put("tq", literal(values.get("ts") + "." + values.get("n")));
        return values;
    }

    private void run(String sql) throws SQLException {
        database.execute(sql);
        script.append(sql).append(";\n");
    }

    private List<String> column(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (ResultSet rows = database.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    /** Where the query finds nothing, the name is one that the server refuses. */
    private String anyOf(String query) throws SQLException {
        List<String> found = column(query);
        return found.isEmpty() ? "none" : oneOf(found);
    }

    private String newName() {
        return oneOf(NAMES).formatted(++names);
    }

    private <T> T oneOf(List<T> values) {
        return values.get(random.nextInt(values.size()));
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}

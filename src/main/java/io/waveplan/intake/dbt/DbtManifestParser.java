package io.waveplan.intake.dbt;

import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.lang3.StringUtils.defaultString;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.waveplan.estate.Definition;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.format.SkipReason;
import io.waveplan.intake.input.InputLimits;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Streams a manifest node by node. Most of it is code and documentation, which is passed over unread. */
final class DbtManifestParser {
    private static final int OLDEST_VERSION = 7;
    private static final Pattern VERSION = Pattern.compile("/manifest/v(\\d{1,4})");
    private static final Set<String> CREATED = Set.of("model", "seed", "snapshot", "source", "function");

    private final InputLimits.EntryLimits limits;
    private final JsonMapper mapper;
    private final String file;
    private final RowCounts rowCounts;
    private final Consumer<DbtNode> nodes;

    @JsonIgnoreProperties(ignoreUnknown = true)
    record ManifestMetadata(@Nullable String dbtSchemaVersion) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record NodeConfig(@Nullable String materialized) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record DependsOn(@Nullable List<@Nullable String> nodes) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record ManifestNode(
            @Nullable String resourceType,
            @Nullable String database,
            @Nullable String schema,
            @Nullable String name,
            @Nullable String alias,
            @Nullable String identifier,
            @Nullable String originalFilePath,
            @Nullable NodeConfig config,
            @Nullable DependsOn dependsOn,
            @Nullable List<@Nullable ManifestConstraint> constraints,
            @Nullable Map<String, @Nullable ManifestColumn> columns) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record ManifestColumn(@Nullable List<@Nullable ManifestConstraint> constraints) {}

    /** A foreign key has its table in {@code to} or, as before dbt 1.9, at the start of its expression. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record ManifestConstraint(
            @Nullable String type,
            @Nullable String to,
            @Nullable String expression) {}

    DbtManifestParser(String file, InputLimits.EntryLimits limits, RowCounts rowCounts, Consumer<DbtNode> nodes) {
        this.limits = limits;
        this.mapper = JsonMapper.builder(JsonFactory.builder()
                        .streamReadConstraints(limits.forJson())
                        .build())
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();
        this.file = file;
        this.rowCounts = rowCounts;
        this.nodes = nodes;
    }

    void parse(InputStream content) throws IOException {
        try (JsonParser json = mapper.createParser(content)) {
            json.nextToken();
            for (String section = json.nextName(); section != null; section = json.nextName()) {
                boolean present = json.nextToken() != JsonToken.VALUE_NULL;
                switch (present ? section : "") {
                    case "metadata" -> checkVersion(json.readValueAs(ManifestMetadata.class));
                    case "nodes", "sources", "functions" -> readNodes(json, section);
                    default -> json.skipChildren();
                }
            }
            if (json.nextToken() != null) {
                throw malformed(json.currentTokenLocation().getLineNr(), "more follows its end");
            }
        } catch (StreamConstraintsException e) {
            throw limits.refusedByParser(file, e.getOriginalMessage());
        } catch (JacksonException e) {
            if (e instanceof JacksonIOException failure
                    && !(failure.getCause() instanceof java.io.CharConversionException)) {
                throw failure.getCause();
            }
            String cause = e instanceof DatabindException && !e.getPath().isEmpty()
                    ? "'" + e.getPath().get(0).getPropertyName() + "' has a value of the wrong kind"
                    : e.getOriginalMessage();
            throw malformed(e.getLocation() == null ? 1 : e.getLocation().getLineNr(), cause);
        }
    }

    private void checkVersion(ManifestMetadata about) {
        Matcher version = VERSION.matcher(defaultString(about.dbtSchemaVersion));
        if (version.find() && Integer.parseInt(version.group(1)) < OLDEST_VERSION) {
            throw InvalidInputException.inFile(
                    InputFault.UNSUPPORTED_VERSION,
                    file,
                    "this is a v%s manifest, and v%d is the oldest that Waveplan reads. Run 'dbt parse' with a current dbt."
                            .formatted(version.group(1), OLDEST_VERSION));
        }
    }

    private void readNodes(JsonParser json, String section) {
        requireObject(json, section);
        for (String id = json.nextName(); id != null; id = json.nextName()) {
            json.nextToken();
            requireObject(json, id);
            int line = json.currentTokenLocation().getLineNr();
            ManifestNode fields = json.readValueAs(ManifestNode.class);
            String kind = requireNonNullElse(fields.resourceType, StringUtils.substringBefore(id, '.'));
            rowCounts.countRead();
            if (CREATED.contains(kind)) {
                nodes.accept(node(id, kind, fields));
                rowCounts.countUsed();
            } else {
                rowCounts.countSkipped(SkipReason.NOT_A_RELATION, file, line);
            }
        }
    }

    private DbtNode node(String id, String kind, ManifestNode fields) {
        String relation = StringUtils.firstNonEmpty(fields.alias, fields.identifier, fields.name, id);
        String materialized = fields.config == null ? "" : defaultString(fields.config.materialized);
        Name name = Name.of(defaultString(fields.database), defaultString(fields.schema), relation);
        Unit unit = Unit.of(id, name, ObjectType.of(kind.equals("function") ? kind : typeOf(materialized)))
                .definedBy(defaultString(fields.originalFilePath).replace('\\', '/'), Definition.NONE);
        List<String> needs = fields.dependsOn == null || fields.dependsOn.nodes == null
                ? List.of()
                : fields.dependsOn.nodes.stream()
                        .filter(Objects::nonNull)
                        .distinct()
                        .sorted()
                        .toList();
        boolean ephemeral = materialized.equals("ephemeral");
        return new DbtNode(
                ephemeral ? unit.excluded(Exclusion.NOT_DEPLOYABLE) : unit,
                kind.equals("source"),
                needs,
                foreignKeys(fields),
                file);
    }

    private static List<String> foreignKeys(ManifestNode fields) {
        Stream<List<@Nullable ManifestConstraint>> ofColumns = Stream.ofNullable(fields.columns)
                .flatMap(columns -> columns.values().stream())
                .flatMap(column -> Stream.ofNullable(column == null ? null : column.constraints));
        return Stream.concat(Stream.ofNullable(fields.constraints), ofColumns)
                .flatMap(List::stream)
                .filter(Objects::nonNull)
                .filter(constraint -> "foreign_key".equals(constraint.type))
                .map(constraint -> defaultString(StringUtils.firstNonBlank(constraint.to, constraint.expression))
                        .strip())
                .filter(table -> !table.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }

    /** Projects define materializations of their own, and nearly all of those build a table. */
    private static String typeOf(String materialized) {
        return switch (materialized) {
            case "ephemeral" -> "query";
            case "materialized_view", "materializedview", "dynamic_table" -> "materializedView";
            default -> materialized.endsWith("view") ? "view" : "table";
        };
    }

    private void requireObject(JsonParser json, String name) {
        if (!json.hasToken(JsonToken.START_OBJECT)) {
            throw malformed(json.currentTokenLocation().getLineNr(), "'" + name + "' isn't an object");
        }
    }

    private InvalidInputException malformed(int line, String cause) {
        return InvalidInputException.atLine(
                InputFault.MALFORMED_FILE,
                file,
                Math.max(1, line),
                "this is not a sound dbt manifest (%s). Run 'dbt parse' to write it again.".formatted(cause));
    }

    /**
     * What a plan needs of a model, seed, snapshot, function or source.
     *
     * @param needs the ids of the nodes that it selects from
     * @param foreignKeys the tables that its constraints refer to, as they are written there
     */
    record DbtNode(Unit unit, boolean source, List<String> needs, List<String> foreignKeys, String file) {
        /** Whether dbt pastes its query into those that use it, and creates nothing for it. */
        boolean isEphemeral() {
            return !unit.isPlanned();
        }
    }
}

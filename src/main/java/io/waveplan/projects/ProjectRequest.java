package io.waveplan.projects;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.target.TargetType;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.model.ProjectDatabases;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.catalog.DependencyAmendments;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

@Schema(description = "What a project is about. In a PATCH, a field that is left out stays, and null clears it.")
public record ProjectRequest(
        @Schema(description = "Its name for people. Required.", example = "Retail warehouse") @Nullable
        String name,

        @Schema(
                description = "Its name in addresses: capitals, digits and hyphens. Required, and unique.",
                example = "RETAIL")
        @Nullable
        String code,

        @Schema(
                description = "The workspace that sees it. By default your only one, or else `default`.",
                example = "null",
                nullable = true)
        @Nullable
        String workspace,

        @Schema(description = "Any text.", example = "The shops' sales and stock.") @Nullable
        String description,

        @Schema(
                description =
                        "The system that is left, in any words. It is for people: the catalog or the connection decides the dialect.",
                example = "SQL Server")
        @Nullable
        String source,

        @Schema(description = "One of {targets}.", example = "snowflake") @Nullable
        String target,

        @Schema(description = "Objects outside it are excluded.", example = "null", nullable = true) @Nullable
        CatalogScope scope,

        @Schema(description = "The day by which all is to be done.", format = "date", example = "2027-12-31") @Nullable
        String cutoverDate) {

    static final Pattern CODE = Pattern.compile("[A-Z0-9][A-Z0-9-]{0,63}");

    static ProjectRequest of(ProjectSettings settings) {
        TargetType target = settings.target();
        return new ProjectRequest(
                settings.name(),
                settings.code(),
                settings.workspace(),
                settings.description(),
                settings.source(),
                target == null ? null : target.id(),
                settings.scope(),
                Objects.toString(settings.cutoverDate(), null));
    }

    ProjectSettings toSettings(String checkedWorkspace) {
        String given = RequestFields.required("code", RequestFields.text("code", code, RequestFields.MAX_NAME_LENGTH));
        if (!CODE.matcher(given).matches()) {
            throw ApiException.invalidOption(
                    "code", "code can't be '%s'. Use 1 to 64 capitals, digits and hyphens, such as DW-2027.", given);
        }
        CatalogScope bounds = requireNonNullElse(scope, CatalogScope.DEFAULT);
        bounds.check();
        String targetWord = StringUtils.stripToNull(target);
        return new ProjectSettings(
                given,
                RequestFields.required("name", RequestFields.text("name", name, RequestFields.MAX_NAME_LENGTH)),
                checkedWorkspace,
                RequestFields.text("description", description, RequestFields.MAX_TEXT_LENGTH),
                RequestFields.text("source", source, RequestFields.MAX_NAME_LENGTH),
                targetWord == null ? null : TargetType.parse(targetWord),
                bounds,
                RequestFields.date("cutoverDate", cutoverDate),
                DependencyAmendments.NONE,
                null,
                Map.of(),
                ProjectDatabases.UNKNOWN);
    }
}

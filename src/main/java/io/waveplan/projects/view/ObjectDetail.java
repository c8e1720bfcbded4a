package io.waveplan.projects.view;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.store.StoredCatalog;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Schema(description = "An object with its neighbours and its texts.")
public record ObjectDetail(
        @JsonUnwrapped ObjectView object,

        @Schema(description = "What it needs directly, its schema included." + TruncatedLists.LIMIT_NOTE)
        List<ObjectInWave> needs,

        @Schema(description = "How many objects need it directly.")
        int neededByCount,

        @Schema(description = "Those." + TruncatedLists.LIMIT_NOTE)
        List<ObjectInWave> neededBy,

        @Schema(description = "Its registry document, as `where` sees it.", implementation = Map.class)
        ObjectNode document,

        @Schema(description = "Its source, if the input held it.", nullable = true) @Nullable
        String sourceSql,

        @Schema(description = "Its converted code, if the input held it.", nullable = true) @Nullable
        String convertedSql) {

    public static ObjectDetail of(
            Project project, ObjectView object, ObjectNode document, StoredCatalog.ObjectTexts texts) {
        int unit = project.catalog().find(object.id());
        return new ObjectDetail(
                object,
                TruncatedLists.objects(project, project.catalog().needs().targets(unit)),
                project.catalog().users().degree(unit),
                TruncatedLists.objects(project, project.catalog().users().targets(unit)),
                document,
                texts.sourceSql(),
                texts.convertedSql());
    }
}

package io.waveplan.platform;

import jakarta.validation.constraints.NotEmpty;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The operator's settings. Their defaults are in application.yaml.
 *
 * @param projectRoots the folders that a {@code projectPath} may lie under, beside those of the workspaces
 */
@Validated
@ConfigurationProperties("waveplan")
public record ServiceSettings(
        String dataDir,
        @NotEmpty List<String> projectRoots,
        @DefaultValue Map<String, WorkspaceSettings> workspaces) {

    /** What is bound to one workspace. Several may name the same thing. */
    public record WorkspaceSettings(
            @DefaultValue List<String> projectRoots,
            @DefaultValue List<String> connections) {}
}

package io.waveplan.execution.runners.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskGraphsTest {
    @Test
    void wordsInStringsAndCommentsDoNotDecideWhichTaskIsARoot(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("load.sql"), """
                CREATE TASK etl."Root task" COMMENT = 'runs after midnight' AS SELECT 1;
                CREATE /* nightly */ TASK IF NOT EXISTS other -- after nothing
                AS SELECT 1;
                CREATE TASK child COMMENT = 'as before' AFTER other AS SELECT 1;
                CREATE TASK "it's" AS SELECT 1;
                CREATE TASK load_<% env %> AS SELECT 1;
                CREATE TASK IDENTIFIER('x') AS SELECT 1;""");

        assertThat(TaskGraphs.activation(List.of(file), Optional.empty()))
                .isEqualTo(
                        "SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('etl.\"Root task\"'), SYSTEM$TASK_DEPENDENTS_ENABLE('other')");
    }

    @Test
    void aRootTaskIsNamedInTheDatabaseThatItsTokenIsBoundTo(@TempDir Path folder) throws Exception {
        List<Path> files =
                List.of(Files.writeString(folder.resolve("load.sql"), "CREATE TASK <%Shop%>.etl.load AS SELECT 1"));
        Path bindings = Files.writeString(folder.resolve("bindings.yaml"), "snow: {Shop: SHOP_DEV}");

        assertThat(TaskGraphs.activation(files, Optional.of(bindings))).contains("('SHOP_DEV.etl.load')");
        assertThatThrownBy(() -> TaskGraphs.activation(files, Optional.empty()))
                .hasMessageContaining("no database to <%Shop%>");
    }
}

package io.waveplan.intake.scripts;

import io.waveplan.estate.Name;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.names.NameReference;
import io.waveplan.sql.names.Identifiers;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** SQL Server's database projects. Their scripts have no USE: the project file above them names the database. */
final class DatabaseProjects {
    private final Map<String, String> databaseByFolder = new HashMap<>();
    private final Map<String, String> databaseByVariable = new HashMap<>();

    void addIfProjectFile(InputFile file) {
        if (file.hasExtension(".sqlproj")) {
            String stem = StringUtils.substringBeforeLast(file.fileName(), ".");
            String database = stem.contains(".") ? "[" + stem + "]" : stem;
            databaseByFolder.merge(file.folder(), database, ObjectUtils::min);
            databaseByVariable.put(Identifiers.key("$(" + stem + ")"), database);
        }
    }

    /** The script with its objects in its project's database. A project alone needs no name. */
    ParsedScript assignDatabase(ParsedScript script) {
        String database = databaseByFolder.size() < 2 ? null : databaseOf(script.file());
        if (database != null) {
            script.statements().replaceAll(statement -> statement.inDatabase(database));
        }
        return script;
    }

    /** A project names another's objects as {@code [$(Sales)].dbo.orders}. */
    NameReference resolve(NameReference mention) {
        Name name = mention.name();
        String database = databaseByFolder.size() < 2 ? null : databaseByVariable.get(Identifiers.key(name.database()));
        return database == null ? mention : mention.named(Name.of(database, name.schema(), name.simple()));
    }

    private @Nullable String databaseOf(String file) {
        for (int slash = file.lastIndexOf('/'); slash >= 0; slash = file.lastIndexOf('/', slash - 1)) {
            String database = databaseByFolder.get(file.substring(0, slash));
            if (database != null) {
                return database;
            }
        }
        return databaseByFolder.get("");
    }
}

package io.waveplan.database.target;

import com.fasterxml.jackson.annotation.JsonCreator;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.SourceDialect;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A database that projects can migrate to. */
public abstract class TargetType extends DatabaseType {
    protected TargetType(String id, String displayName, String... aliases) {
        super(id, displayName, aliases);
    }

    public static List<TargetType> all() {
        return DatabaseTypes.all().stream()
                .filter(TargetType.class::isInstance)
                .map(TargetType.class::cast)
                .toList();
    }

    /** Reads a project's {@code target}. Throws {@link InvalidOptionException} if no target has that name. */
    @JsonCreator
    public static TargetType parse(String name) {
        if (DatabaseTypes.named(name).orElse(null) instanceof TargetType target) {
            return target;
        }
        String ids = all().stream().map(TargetType::id).collect(Collectors.joining(", "));
        throw new InvalidOptionException(
                "target", OptionFault.NOT_ONE_OF, "'" + StringUtils.abbreviate(name, 120) + "'", ids);
    }

    /**
     * How to deploy one source's objects to it.
     *
     * @param connectionDialect one that it accepts, which tells apart the engines of a vendor that has several
     */
    public abstract TargetDialect dialect(String connectionDialect, SourceDialect source);

    /** What the server knows its database by, beside the name; empty if it has nothing more. */
    public String identify(DatabaseConnection target) throws SQLException {
        return "";
    }

    /** Whether a registry's converted SQL, and the progress that it records, are for this vendor. */
    public boolean isTargetOfRegistries() {
        return false;
    }
}

package io.waveplan.database.target;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.sql.lexer.Tokens;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;

/** What a target can be asked before anything is deployed. Each question is one query, and changes nothing. */
public interface TargetPreflight {
    /** Those of the schemas in which the login can't create objects, each with the reason and the next step. */
    Map<String, String> deniedSchemas(DatabaseConnection target, Set<String> schemas) throws SQLException;

    /** What a statement names that no wave holds, such as a collation or a role. */
    Set<UnplannedObject> neededBy(Tokens statement);

    /** What it creates of those. */
    Set<UnplannedObject> createdBy(Tokens statement);

    /** Those that the target lacks. */
    Set<UnplannedObject> missing(DatabaseConnection target, Set<UnplannedObject> needed) throws SQLException;
}

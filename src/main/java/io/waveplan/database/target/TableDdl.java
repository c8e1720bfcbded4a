package io.waveplan.database.target;

import java.util.List;

/**
 * A table's CREATE, which leaves its foreign keys for later.
 *
 * @param notes what the target's table does not keep of the source's, for the object's log
 */
public record TableDdl(String sql, List<String> notes) {}

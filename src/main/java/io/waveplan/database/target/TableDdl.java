package io.waveplan.database.target;

import java.util.List;

/**
 * A table's CREATE, which leaves its foreign keys for later.
 *
 * @param losses what the target's table does not keep of the source's
 * @param limits the values that would fail the copy
 */
public record TableDdl(String sql, List<Loss> losses, List<String> limits) {}

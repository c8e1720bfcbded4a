package io.waveplan.database.target;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Sums up the two sides of one table by bucket, so that equal values give equal sums. Both sides may work at once. */
public interface TableChecksums {

    Map<Long, Checksum> ofSource(ChecksumScan scan) throws SQLException;

    Map<Long, Checksum> ofTarget(ChecksumScan scan) throws SQLException;

    /** The source's partitions whose rows are left out, as each is a table of its own. Named as {@link TablePair#from}. */
    default List<String> partitions() {
        return List.of();
    }
}

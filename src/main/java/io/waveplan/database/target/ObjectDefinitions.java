package io.waveplan.database.target;

import io.waveplan.database.DatabaseConnection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** Reads and removes single objects, for a vendor whose servers can write out all that defines them. */
public interface ObjectDefinitions {
    /**
     * An object in one database.
     *
     * @param identity tells it from an object that had its name before, or takes it later
     * @param name with the variant as the server gives it
     * @param writtenBy the last bits of the number of the transaction that last changed it
     */
    record StoredObject(String identity, TargetName name, long writtenBy) {
        public boolean wasWrittenBy(Receipt receipt) {
            return writtenBy == (receipt.transaction() & 0xFFFF_FFFFL);
        }
    }

    /**
     * An object as its server writes it out.
     *
     * @param statements those that would make it
     * @param nearby those of other objects that may yet become part of it, as a partition's indexes do
     * @param version the server's, as far as it changes how they are written
     */
    record ObjectDefinition(List<String> statements, List<String> nearby, String version) {}

    /** Whether the other methods take this type. */
    boolean covers(String category);

    /** The objects of a name, which are several if it has overloads and no variant. */
    List<StoredObject> find(DatabaseConnection database, String category, TargetName name) throws SQLException;

    /** Its cost doesn't grow with the catalog. */
    ObjectDefinition read(DatabaseConnection database, StoredObject object) throws SQLException;

    /** Whether two statements about one of the target's objects differ only in how they are written. */
    boolean meanTheSame(DatabaseConnection target, StoredObject object, String one, String other) throws SQLException;

    /** A statement as far as it holds before the object's deferred statements have run; empty if none of it does. */
    String beforeDeferred(String statement);

    /** A statement that creates a table, as one text for each column and one for the rest, all without types. Any other as it is. */
    List<String> withoutColumnTypes(String statement);

    /** The identities of the objects that would be dropped with this one without a word. */
    List<String> partsOf(DatabaseConnection target, StoredObject object) throws SQLException;

    /**
     * Drops objects in the transaction that is open, and never with CASCADE.
     *
     * @param expendable the identities of the parts that may go with them
     * @param kept those of the sequences that stay, though a table among them owns them
     * @throws TargetConflictException if one holds rows, or anything else depends on it
     */
    void drop(DatabaseConnection target, List<StoredObject> objects, Set<String> expendable, Set<String> kept)
            throws SQLException;
}

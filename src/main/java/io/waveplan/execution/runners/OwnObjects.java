package io.waveplan.execution.runners;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.ObjectDefinitions;
import io.waveplan.database.target.ObjectDefinitions.StoredObject;
import io.waveplan.database.target.Receipt;
import io.waveplan.database.target.TargetConflictException;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetName;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Phase;
import io.waveplan.execution.runners.jdbc.DeploymentScript;
import io.waveplan.execution.runners.jdbc.ScriptDeployer;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.Deployment.Inventory;
import io.waveplan.execution.store.Deployment.MadeObject;
import io.waveplan.sql.statements.RoutineParameters;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notes what a deployment has made on the target, and removes just that when the object is to be deployed again. */
record OwnObjects(RunContext context, DatabaseConnection target) {
    /** What each target that has no transactions for DDL can replace in one statement. */
    private static final Set<String> REPLACEABLE = Set.of("VIEW", "FUNCTION", "PROCEDURE");

    /** Stands in a receipt among the digests of the statements that have run. */
    private static final String DROPPED = "dropped";

    /** Takes a script that has just been run, and its receipt. The object itself comes first. */
    Inventory inventoryOf(DeploymentScript script, TargetName name, Receipt receipt, @Nullable String handSql)
            throws SQLException {
        List<MadeObject> made = new ArrayList<>();
        List<String> parts = List.of();
        List<String> statements = List.of();
        CreatedObject own = script.creation();
        if (own != null) {
            String category = categoryOf(own.type());
            StoredObject stored = created(category, name, receipt).orElse(null);
            made.add(
                    stored == null
                            ? new MadeObject(category, name.withVariant(signatureOf(own)), null)
                            : new MadeObject(category, stored.name(), stored.identity()));
            if (stored != null) {
                parts = definitions().partsOf(target, stored);
                statements = definitions().read(target, stored).statements();
            }
        }
        for (DeploymentScript.DeploymentStatement line : script.lines()) {
            CreatedObject other = line.creates();
            if (other != null
                    && !other.type().isContainer()
                    && (own == null || !other.strictSql().equals(own.strictSql()))) {
                String category = categoryOf(other.type());
                created(category, wholeNameOf(other), receipt)
                        .ifPresent(stored -> made.add(new MadeObject(category, stored.name(), stored.identity())));
            }
        }
        return Inventory.of(made, parts, statements, handSql);
    }

    /** Its statements as the target has them now; none if it is gone, or the target can't write them out. */
    List<String> statementsOf(Deployment deployment) throws SQLException {
        Optional<StoredObject> stored = only(categoryOf(ObjectType.of(deployment.category())), deployment.name());
        return stored.isEmpty()
                ? List.of()
                : definitions().read(target, stored.get()).statements();
    }

    /**
     * Drops what a deployment made, in the transaction that is open. An object that is gone is no fault.
     *
     * @param parts the deployments of other objects that may go with it, as they are deployed again too
     * @throws TargetConflictException if rows or other objects are in the way, or somebody has replaced it
     */
    void drop(int unit, Deployment old, List<Deployment> parts) throws SQLException {
        Set<String> expendable = new HashSet<>(
                old.inventory() == null ? List.of() : old.inventory().parts());
        for (Deployment part : parts) {
            for (MadeObject made : madeBy(part)) {
                only(made.category(), made.name())
                        .filter(made::is)
                        .ifPresent(stored -> expendable.add(stored.identity()));
            }
        }
        Set<String> kept = new HashSet<>();
        for (int need : context.needsOf(unit)
                .filter(need -> context.hasCategory(need, "SEQUENCE"))
                .toArray()) {
            TargetName sequence = dialect()
                    .locate(target)
                    .complete(context.typeOf(need), context.scripts().nameOnTarget(need));
            only("SEQUENCE", sequence).ifPresent(stored -> kept.add(stored.identity()));
        }

        List<StoredObject> present = new ArrayList<>();
        for (MadeObject made : madeBy(old)) {
            StoredObject stored = only(made.category(), made.name()).orElse(null);
            if (stored != null && !made.is(stored)) {
                throw new TargetConflictException(
                        "Somebody has replaced %s since it was deployed, so it is left as it is. Remove it from the target first."
                                .formatted(dialect().quote(made.name())));
            }
            if (stored != null && !expendable.contains(stored.identity())) {
                present.add(stored);
            }
        }
        definitions().drop(target, present, expendable, kept);
    }

    /** Where DDL can't be rolled back, throws {@link TargetConflictException} if the object holds anything that would be lost. */
    void requireEmpty(Deployment old) throws SQLException {
        ObjectType type = ObjectType.of(old.category());
        String name = dialect().quote(old.name());
        if (!dialect().exists(target, type, old.name())) {
            return;
        }
        if (type.isTable()
                ? target.countRows(name) > 0
                : !REPLACEABLE.contains(categoryOf(type)) && !categoryOf(type).equals("MATERIALIZED_VIEW")) {
            throw type.isTable()
                    ? TargetConflictException.holdsRows(name)
                    : new TargetConflictException(
                            "%s may hold files or numbers that would be lost. Remove it from the target first."
                                    .formatted(name));
        }
    }

    /** Where DDL can't be rolled back, lets the script replace the old object in one statement, or else drops that. */
    void makeWayFor(DeploymentScript script, Deployment old, Journal journal) throws SQLException {
        Receipt receipt = journal.read();
        MadeObject made = madeBy(old).get(0);
        CreatedObject creation = script.creation();
        if (receipt.done().contains(DROPPED)) {
            return;
        }
        requireEmpty(old);
        if (creation != null
                && REPLACEABLE.contains(made.category())
                && made.category().equals(categoryOf(creation.type()))
                && made.name().equals(wholeNameOf(creation).withVariant(signatureOf(creation)))) {
            journal.write(
                    receipt.withMade(List.of(ScriptDeployer.receiptName(dialect(), creation.type(), made.name()))));
            return;
        }
        // Writing a receipt ends a worker that has lost its lease.
        journal.write(receipt.withMade(List.of()));
        if (dialect().exists(target, ObjectType.of(old.category()), made.name())) {
            target.execute(dialect().dropStatement(made.category(), made.name()));
        }
        journal.write(journal.read().withDone(DROPPED, null));
    }

    /** A deployment from before there were inventories knows its object only by name. */
    private List<MadeObject> madeBy(Deployment deployment) {
        return deployment.inventory() == null
                ? List.of(new MadeObject(categoryOf(ObjectType.of(deployment.category())), deployment.name(), null))
                : deployment.inventory().objects();
    }

    /** Of several overloads, the one that the receipt's transaction made. */
    private Optional<StoredObject> created(String category, TargetName name, Receipt receipt) throws SQLException {
        Optional<StoredObject> written = find(category, name.withVariant(null)).stream()
                .filter(stored -> stored.wasWrittenBy(receipt))
                .findFirst();
        return written.isPresent() ? written : only(category, name);
    }

    private Optional<StoredObject> only(String category, TargetName name) throws SQLException {
        List<StoredObject> found = find(category, name);
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    private List<StoredObject> find(String category, TargetName name) throws SQLException {
        return dialect().definitions().filter(all -> all.covers(category)).isPresent()
                ? definitions().find(target, category, name)
                : List.of();
    }

    private @Nullable String signatureOf(CreatedObject creation) {
        return creation.type().phase() == Phase.VIEW || !REPLACEABLE.contains(categoryOf(creation.type()))
                ? null
                : RoutineParameters.of(dialect().tokens(creation.strictSql()))
                        .map(dialect()::signatureOf)
                        .orElse(null);
    }

    private TargetName wholeNameOf(CreatedObject creation) throws SQLException {
        return dialect().locate(target).complete(creation.type(), dialect().nameOf(creation));
    }

    private static String categoryOf(ObjectType type) {
        return TargetDialect.typeOnTarget(type).category();
    }

    private ObjectDefinitions definitions() {
        return dialect().definitions().orElseThrow();
    }

    private TargetDialect dialect() {
        return context.dialect();
    }
}

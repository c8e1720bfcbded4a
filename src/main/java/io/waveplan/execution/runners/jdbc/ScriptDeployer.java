package io.waveplan.execution.runners.jdbc;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.Receipt;
import io.waveplan.database.target.TargetConflictException;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetName;
import io.waveplan.database.target.TransactionalDdl;
import io.waveplan.estate.ObjectType;
import io.waveplan.execution.runners.jdbc.DeploymentScript.DeploymentStatement;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.function.FailableRunnable;
import org.jspecify.annotations.Nullable;

/**
 * Runs a script on a target, once. Its CREATEs are strict, so it is the server that refuses to replace an object, and
 * no check can be overtaken. A database or schema that is there is used as it is.
 */
public record ScriptDeployer(DatabaseConnection target, TargetDialect dialect, Journal journal) {
    private static final Set<String> ONLY_DECLARED =
            Set.of("DATABASE", "SCHEMA", "TYPE", "SEQUENCE", "VIEW", "FUNCTION", "PROCEDURE", "TRIGGER");

    /** Throws {@link TargetConflictException} if the target has an object of that name which this didn't create. */
    public void run(DeploymentScript script) throws SQLException {
        run(script, "", () -> {});
    }

    /** First has an earlier version removed, in the same transaction where there is one.
     *
     * @param sqlDigest that of the text which the script was made from */
    public void run(DeploymentScript script, String sqlDigest, FailableRunnable<SQLException> makeWay)
            throws SQLException {
        CreatedObject own = script.creation();
        Optional<TransactionalDdl> transactional = dialect.transactionalDdl();
        if (own != null && own.type().isContainer() && exists(own)) {
            journal.log("It is on the target already, and is left as it is.");
        } else if (transactional.isPresent()) {
            inOneTransaction(script, sqlDigest, transactional.get(), makeWay);
        } else {
            makeWay.run();
            oneByOne(script);
        }
    }

    /** What a receipt calls an object that it has made. Takes a name with all its parts. */
    public static String receiptName(TargetDialect dialect, ObjectType type, TargetName name) {
        return type.category() + " " + dialect.quote(name);
    }

    private void inOneTransaction(
            DeploymentScript script, String sqlDigest, TransactionalDdl ddl, FailableRunnable<SQLException> makeWay)
            throws SQLException {
        if (ddl.begin(target, journal)) {
            for (DeploymentStatement line : script.lines()) {
                if (line.setsSession()) {
                    target.execute(line.sql());
                }
            }
            if (script.creation() == null || exists(script.creation())) {
                String committed = journal.read().inFlight();
                if (!committed.isEmpty() && !committed.equals(sqlDigest)) {
                    throw new TargetConflictException(
                            "An interrupted attempt had deployed it, and its SQL has changed since. Remove it from the target, and retry.");
                }
                journal.log("An interrupted attempt had committed it.");
                return;
            }
        }
        makeWay.run();
        for (DeploymentStatement line : script.lines()) {
            try {
                CreatedObject creation = line.creates();
                if (creation == null) {
                    ddl.execute(target, line.sql());
                } else if (!isPresentContainer(line)) {
                    ddl.create(target, journal, line.sql(), creation);
                }
            } catch (SQLException e) {
                if (line.creates() != null && ddl.isDuplicateObject(e)) {
                    throw conflict(e, line.creates());
                }
                throw explained(e, line.creates());
            }
        }
        ddl.commit(target, journal, 0, script.creation() == null ? "" : sqlDigest);
    }

    private void oneByOne(DeploymentScript script) throws SQLException {
        for (DeploymentStatement line : script.lines()) {
            String digest = DigestUtils.sha256Hex(line.sql());
            Receipt receipt = journal.read();
            if (line.setsSession()) {
                target.execute(line.sql());
            } else if (!receipt.done().contains(digest) && !isPresentContainer(line)) {
                if (line.creates() != null) {
                    create(line.sql(), line.creates(), digest, receipt);
                } else {
                    target.execute(line.sql());
                    journal.write(receipt.withDone(digest, null));
                }
            }
        }
    }

    /** What is there now is this one's if it wasn't when its CREATE was about to be sent. */
    private void create(String sql, CreatedObject creation, String digest, Receipt receipt) throws SQLException {
        TargetName whole = dialect.locate(target).complete(creation.type(), dialect.nameOf(creation));
        String object = receiptName(dialect, creation.type(), whole);
        boolean there = exists(creation);
        if (there && receipt.inFlight().equals(digest)) {
            journal.log("An interrupted attempt had created it.");
            journal.write(receipt.withDone(digest, object));
            return;
        }
        boolean own = there && receipt.made().contains(object);
        journal.write(receipt.withInFlight(there ? "" : digest));
        try {
            target.execute(own ? "CREATE OR REPLACE" + sql.substring("CREATE".length()) : sql);
        } catch (SQLException e) {
            target.requireAlive();
            journal.write(receipt.withInFlight(""));
            if (there && !own) {
                throw conflict(e, creation);
            }
            throw explained(e, creation);
        }
        // A routine may have been created beside another's of the same name, so that name gives no right to replace.
        journal.write(receipt.withDone(digest, there ? null : object));
    }

    private boolean isPresentContainer(DeploymentStatement line) throws SQLException {
        CreatedObject creation = line.creates();
        return creation != null && creation.type().isContainer() && exists(creation);
    }

    private boolean exists(CreatedObject creation) throws SQLException {
        try {
            return dialect.exists(target, creation.type(), dialect.nameOf(creation));
        } catch (IncompatibilityException e) {
            // The strict CREATE is safe without an answer.
            return false;
        }
    }

    /** Throws a failure that everyone may read, if the statement can't have read a row. Else gives the exception back. */
    private SQLException explained(SQLException e, @Nullable CreatedObject creation) {
        if (creation != null
                && readsNoRows(creation)
                && !target.type().errorCodes().isDeadlock(e)) {
            target.requireAlive();
            throw new IncompatibilityException(target.messageOf(e));
        }
        return e;
    }

    private boolean readsNoRows(CreatedObject creation) {
        if (!creation.type().category().equals("TABLE")) {
            return ONLY_DECLARED.contains(creation.type().category());
        }
        // Outside parentheses, AS brings a query, and OF a parent whose default partition is searched.
        Tokens tokens = dialect.tokens(creation.strictSql());
        return IntStream.iterate(0, at -> at < tokens.size(), tokens::after)
                .noneMatch(at -> tokens.is(at, "AS") || tokens.is(at, "OF"));
    }

    private TargetConflictException conflict(SQLException e, CreatedObject creation) {
        return new TargetConflictException(
                ("The target has an object of that name which Waveplan didn't create, so it is left as it is."
                                + " Remove it and retry, or report deploy as completed to keep it.%s")
                        .formatted(readsNoRows(creation) ? " The target said: " + target.messageOf(e) : ""));
    }
}

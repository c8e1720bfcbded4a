package io.waveplan.platform.access;

import io.waveplan.platform.storage.DataFolder;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.Uncheck;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.crypto.keygen.KeyGenerators;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The admin key of a service that needs one and was given none. The database has its hash, and one file the key. */
@Component
@DependsOnDatabaseInitialization
final class GeneratedAdminKey {
    private static final Logger LOG = LoggerFactory.getLogger(GeneratedAdminKey.class);
    private static final String NAME = "admin";
    private static final int RANDOM_BYTES = 32;

    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final DataFolder dataFolder;

    GeneratedAdminKey(JdbcClient jdbc, TransactionTemplate transaction, DataFolder dataFolder) {
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.dataFolder = dataFolder;
    }

    /** Makes the key unless an earlier start, or another replica, has. */
    ApiKeys findOrGenerate() {
        transaction.executeWithoutResult(status -> generateIfAbsent());
        return jdbc.sql("select sha256, file from made_keys where name = ?")
                .param(NAME)
                .query((row, number) -> {
                    LOG.info(
                            "Calls need an API key. The admin key was written to {} on the first start. Send it as"
                                    + " 'Authorization: Bearer <key>', or sign in to the console with it",
                            row.getString("file"));
                    return new ApiKeys(Map.of(
                            NAME,
                            new AccessSettings.ApiKeySettings(null, row.getString("sha256"), Role.ADMIN, Set.of())));
                })
                .single();
    }

    /** The file is written before the hash is committed, so a crash never leaves a hash whose key nobody has. */
    private void generateIfAbsent() {

        String key = "wp_"
                + HexFormat.of()
                        .formatHex(KeyGenerators.secureRandom(RANDOM_BYTES).generateKey());
        Path file = dataFolder.resolve(NAME + ".key");
        int made = jdbc.sql("insert into made_keys (name, sha256, file) values (?, ?, ?) on conflict do nothing")
                .params(NAME, DigestUtils.sha256Hex(key), file.toString())
                .update();
        if (made > 0) {
            Uncheck.run(() -> DataFolder.writeSecret(file, key + "\n"));
        }
    }
}

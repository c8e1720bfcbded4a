package io.waveplan.waves.store;

import io.waveplan.platform.http.ApiException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Remembers which run a caller's {@code Idempotency-Key} made, for as long as that run is kept. */
@Repository
public class IdempotencyKeys {
    public static final String HEADER = "Idempotency-Key";
    private static final Pattern FORM = Pattern.compile("[ -~]{1,255}");

    private final JdbcClient jdbc;

    IdempotencyKeys(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** A key of one caller in one workspace. Another's key of the same text is a different key. */
    public record IdempotencyKey(String caller, String workspace, String text) {
        public IdempotencyKey {
            if (!FORM.matcher(text).matches()) {
                throw ApiException.invalidOption(
                        HEADER, HEADER + " must be 1 to 255 ASCII characters, such as a UUID.");
            }
        }
    }

    /**
     * The first use of a key.
     *
     * @param fingerprint the hash of all that was sent
     */
    public record FirstUse(String runId, String fingerprint) {}

    public Optional<FirstUse> find(IdempotencyKey key) {
        return jdbc.sql(
                        "select run_id, fingerprint from idempotency_keys where caller = ? and workspace = ? and name = ?")
                .params(key.caller(), key.workspace(), key.text())
                .query((row, number) -> new FirstUse(row.getString(1), row.getString(2)))
                .optional();
    }

    /** Returns whether this is the first use. Of two at the same moment, the second waits for the first's commit. */
    public boolean take(IdempotencyKey key, FirstUse use) {
        return jdbc.sql("insert into idempotency_keys (caller, workspace, name, run_id, fingerprint)"
                                + " values (?, ?, ?, ?, ?) on conflict do nothing")
                        .params(key.caller(), key.workspace(), key.text(), use.runId(), use.fingerprint())
                        .update()
                > 0;
    }
}

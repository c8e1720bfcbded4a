package io.waveplan.execution.store;

import io.waveplan.platform.jobs.Lease;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The latest start of each command for each object. Its column {@code token} is the fencing token of a {@link Lease}. */
@Repository
public class CommandReceiptRepository {
    /** A service that loses its lease needs some seconds more to end the command. */
    private static final Duration WATCHED = Lease.TERM.plusSeconds(4);

    private static final String OF_KEY = " where project_id = ? and object_id = ? and command = ?";

    private final JdbcClient jdbc;
    private final Clock clock;

    public record CommandKey(String projectId, String objectId, String command) {
        List<String> parts() {
            return List.of(projectId, objectId, command);
        }
    }

    /**
     * Where a service starts its commands.
     *
     * @param id equal for two services only if a process's id means the same to both
     * @param endsWithService whether the system ends the service's commands when the service ends
     */
    public record CommandMachine(String id, String host, boolean endsWithService) {}

    /**
     * One start of a command.
     *
     * @param processes empty until they are known
     * @param watchedUntil till when the service that started it is taken to be alive
     * @param error null unless it has ended without success
     */
    public record CommandReceipt(
            String token,
            CommandMachine machine,
            List<String> processes,
            Instant watchedUntil,
            Instant timesOutAt,
            @Nullable Instant endedAt,
            @Nullable String error) {}

    CommandReceiptRepository(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    public Optional<CommandReceipt> find(CommandKey key) {
        return jdbc.sql("select * from command_receipts" + OF_KEY)
                .params(key.parts())
                .query(CommandReceiptRepository::toReceipt)
                .optional();
    }

    /** Takes the place of the receipt that was last seen, if any. Returns false if another was quicker. */
    public boolean begin(
            CommandKey key, @Nullable CommandReceipt seen, String token, CommandMachine machine, Duration timeout) {
        long now = clock.millis();
        return jdbc.sql("""
                        insert into command_receipts (project_id, object_id, command, token, machine, host, processes,
                            ends_with_service, watched_until, times_out_at) values (?, ?, ?, ?, ?, ?, '', ?, ?, ?)
                        on conflict (project_id, object_id, command) do update set token = excluded.token,
                            machine = excluded.machine, host = excluded.host, processes = '', ended_at = null, error = null,
                            ends_with_service = excluded.ends_with_service, watched_until = excluded.watched_until,
                            times_out_at = excluded.times_out_at
                        where command_receipts.token = ? and command_receipts.watched_until = ?""")
                        .params(key.parts())
                        .params(token, machine.id(), machine.host(), machine.endsWithService())
                        .params(now + WATCHED.toMillis(), now + timeout.toMillis())
                        .param(seen == null ? "" : seen.token())
                        .param(seen == null ? 0 : seen.watchedUntil().toEpochMilli())
                        .update()
                > 0;
    }

    /** Returns whether the token still holds. */
    public boolean renew(CommandKey key, String token, List<String> processes) {
        return jdbc.sql("update command_receipts set watched_until = ?, processes = ?" + OF_KEY
                                + " and token = ? and ended_at is null")
                        .params(clock.millis() + WATCHED.toMillis(), String.join(" ", processes))
                        .params(key.parts())
                        .param(token)
                        .update()
                > 0;
    }

    public void end(CommandKey key, String token, @Nullable String error) {
        jdbc.sql("update command_receipts set ended_at = :now, error = :error"
                        + " where project_id = :project and object_id = :object and token = :token")
                .param("now", clock.millis())
                .param("error", error, Types.VARCHAR)
                .param("project", key.projectId())
                .param("object", key.objectId())
                .param("token", token)
                .update();
    }

    private static CommandReceipt toReceipt(ResultSet row, int number) throws SQLException {
        return new CommandReceipt(
                row.getString("token"),
                new CommandMachine(
                        row.getString("machine"), row.getString("host"), row.getBoolean("ends_with_service")),
                List.of(StringUtils.split(row.getString("processes"))),
                Instant.ofEpochMilli(row.getLong("watched_until")),
                Instant.ofEpochMilli(row.getLong("times_out_at")),
                row.getObject("ended_at") == null ? null : Instant.ofEpochMilli(row.getLong("ended_at")),
                row.getString("error"));
    }
}

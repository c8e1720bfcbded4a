package io.waveplan.execution.runners.command;

import io.waveplan.execution.runners.command.CommandExecutor.CommandResult;
import io.waveplan.execution.runners.command.CommandExecutor.CommandResult.CommandOutcome;
import io.waveplan.execution.store.CommandReceiptRepository;
import io.waveplan.execution.store.CommandReceiptRepository.CommandKey;
import io.waveplan.execution.store.CommandReceiptRepository.CommandMachine;
import io.waveplan.execution.store.CommandReceiptRepository.CommandReceipt;
import io.waveplan.platform.jobs.Lease;
import io.waveplan.platform.jobs.Leases;
import io.waveplan.platform.storage.StorageFailures;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/**
 * Runs a command for an object only while no other copy of it does, on any replica. A copy that has outlived its
 * service is waited for where its processes can be seen. Where they can't, a person has to look.
 */
@Service
public final class ExclusiveCommands {
    /** Within this time of an activation's end, another request is taken for a second click. */
    private static final Duration SECOND_CLICK = Duration.ofSeconds(3);

    private static final long POLL_MILLIS = 250;

    private final CommandExecutor executor;
    private final CommandReceiptRepository receipts;
    private final Leases leases;
    private final Clock clock;
    private final SingletonSupplier<CommandMachine> machine = SingletonSupplier.of(ProcessTree::thisMachine);

    /** A result is shared if it is that of another request's activation, which that request records. */
    public record ExclusiveResult(CommandResult result, boolean shared) {}

    ExclusiveCommands(CommandExecutor executor, CommandReceiptRepository receipts, Leases leases, Clock clock) {
        this.executor = executor;
        this.receipts = receipts;
        this.leases = leases;
        this.clock = clock;
    }

    /** Blocks until the command has ended. An interrupt ends it, or the copy that it waits for. */
    public ExclusiveResult run(
            String projectId, String objectId, CommandKind kind, PlaceholderValues values, Consumer<String> log) {
        return new CommandAttempt(new CommandKey(projectId, objectId, kind.word()), kind, log).run(values);
    }

    private final class CommandAttempt {
        private final String token = UUID.randomUUID().toString();
        private final CommandKey key;
        private final CommandKind kind;
        private final Consumer<String> log;
        private volatile List<String> processes = List.of();

        /** The token of the start that it last found under way. */
        private String awaited = "";

        private @Nullable ProcessTree survivors;
        private @Nullable String refusal;

        CommandAttempt(CommandKey key, CommandKind kind, Consumer<String> log) {
            this.key = key;
            this.kind = kind;
            this.log = log;
        }

        ExclusiveResult run(PlaceholderValues values) {
            while (true) {
                CommandReceipt earlier = receipts.find(key).orElse(null);
                if (earlier != null && sharesResultOf(earlier)) {
                    String error = earlier.error();
                    return new ExclusiveResult(
                            error == null
                                    ? new CommandResult(CommandOutcome.SUCCEEDED, "", "")
                                    : new CommandResult(CommandOutcome.FAILED, error, ""),
                            true);
                }
                try (Lease<String> lease = leases.acquire(key.toString(), () -> begin(earlier), this::renew)
                        .orElse(null)) {
                    if (lease != null) {
                        return new ExclusiveResult(execute(values, lease), false);
                    }
                }
                if (refusal != null) {
                    return new ExclusiveResult(new CommandResult(CommandOutcome.NOT_STARTED, refusal, ""), false);
                }
                if (earlier != null && earlier.endedAt() == null) {
                    awaited = earlier.token();
                }
                pause();
            }
        }

        private boolean sharesResultOf(CommandReceipt earlier) {
            Instant ended = earlier.endedAt();
            return kind == CommandKind.ETL_ACTIVATE
                    && ended != null
                    && (earlier.token().equals(awaited)
                            || ended.plus(SECOND_CLICK).isAfter(clock.instant()));
        }

        private Optional<String> begin(@Nullable CommandReceipt earlier) {
            return Optional.of(token)
                    .filter(own -> (earlier == null || hasEnded(earlier))
                            && StorageFailures.waitingOutLock(() ->
                                    receipts.begin(key, earlier, own, machine.obtain(), executor.timeoutOf(kind))));
        }

        private Optional<String> renew(String own) {
            return Optional.of(own).filter(held -> receipts.renew(key, held, processes));
        }

        private boolean hasEnded(CommandReceipt earlier) {
            if (earlier.endedAt() != null) {
                return true;
            }
            if (earlier.watchedUntil().isAfter(clock.instant())) {
                return false;
            }
            if (earlier.machine().id().equals(machine.obtain().id())
                    && !earlier.processes().isEmpty()) {
                return survivorsHaveEnded(earlier);
            }
            if (earlier.machine().endsWithService()) {
                return true;
            }
            refuse(earlier);
            return false;
        }

        private boolean survivorsHaveEnded(CommandReceipt earlier) {
            boolean known = survivors != null && earlier.token().equals(awaited);
            ProcessTree tree = survivors != null && known ? survivors : ProcessTree.survivorsOf(earlier.processes());
            survivors = tree;
            tree.refresh();
            List<String> running = tree.identities();
            if (running.isEmpty()) {
                return true;
            }
            if (!known) {
                log.accept(
                        "The command %s has outlived the service that started it%s. It is started again once that has ended."
                                .formatted(kind.word(), asProcesses(running)));
            }
            if (earlier.timesOutAt().isBefore(clock.instant())) {
                log.accept("Ending it, as its timeout is over.");
                tree.terminate();
            }
            return false;
        }

        /** It is said once, so that a retry is the word that the copy has ended. */
        private void refuse(CommandReceipt earlier) {
            refusal = ("The command %s was started on %s%s by a service that has since been lost, and may still be"
                            + " running there. Make sure that it has ended, and then try again.")
                    .formatted(kind.word(), earlier.machine().host(), asProcesses(earlier.processes()));
            receipts.end(key, earlier.token(), refusal);
        }

        private CommandResult execute(PlaceholderValues values, Lease<String> lease) {
            String error = "The command " + kind.word() + " was broken off.";
            try {
                log.accept("Starting the command " + kind.word() + ".");
                CommandResult result = executor.run(kind, values, () -> !lease.isHeld(), now -> processes = now);
                error = result.succeeded() ? null : result.summary();
                return result;
            } finally {
                end(error);
            }
        }

        /** A pool gives an interrupted thread no connection. */
        private void end(@Nullable String error) {
            boolean interrupted = Thread.interrupted();
            try {
                StorageFailures.waitingOutLock(() -> receipts.end(key, token, error));
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }

        private void pause() {
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                Optional.ofNullable(survivors).ifPresent(ProcessTree::terminate);
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
    }

    private static String asProcesses(List<String> identities) {
        return identities.isEmpty() ? "" : " (process " + StringUtils.substringBefore(identities.get(0), '@') + ")";
    }
}

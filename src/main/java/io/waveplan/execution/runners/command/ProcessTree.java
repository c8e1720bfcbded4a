package io.waveplan.execution.runners.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.waveplan.execution.store.CommandReceiptRepository.CommandMachine;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;

/** A process and all that it has been seen to start. The system forgets a child whose parent has ended, and this doesn't. */
final class ProcessTree {
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(3);

    /** The place of {@code starttime} in {@code /proc/pid/stat}, from the state that follows the name. See proc(5). */
    private static final int START_FIELD = 19;

    private final Set<ProcessHandle> members = new LinkedHashSet<>();

    ProcessTree(List<ProcessHandle> roots) {
        members.addAll(roots);
    }

    /** Those of another tree's {@link #identities} that still run. An id that has gone to another process is left out. */
    static ProcessTree survivorsOf(List<String> identities) {
        return new ProcessTree(identities.stream()
                .flatMap(identity -> ProcessHandle.of(Long.parseLong(StringUtils.substringBefore(identity, '@')))
                        .filter(process -> identityOf(process).equals(Optional.of(identity)))
                        .stream())
                .toList());
    }

    /** On Linux, ids hold within one boot and one namespace, and a namespace's processes end with its first. */
    static CommandMachine thisMachine() {
        try {
            if (!SystemUtils.IS_OS_LINUX) {
                String host = InetAddress.getLocalHost().getHostName();
                return new CommandMachine(host, host, false);
            }
            return new CommandMachine(
                    Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip() + " "
                            + Files.readSymbolicLink(Path.of("/proc/self/ns/pid")),
                    Files.readString(Path.of("/proc/sys/kernel/hostname")).strip(),
                    ProcessHandle.current().pid() == 1);
        } catch (IOException e) {
            return new CommandMachine(UUID.randomUUID().toString(), "a machine of unknown name", false);
        }
    }

    /** Each member that runs, as its id and its start, which no later process shares. */
    List<String> identities() {
        return members.stream()
                .filter(ProcessHandle::isAlive)
                .flatMap(member -> identityOf(member).stream())
                .toList();
    }

    /** Each call reads the machine's whole list of processes, once for every member whose parent is gone. */
    void refresh() {
        members.removeIf(member -> !member.isAlive());
        List<ProcessHandle> roots = members.stream()
                .filter(member -> member.parent().filter(members::contains).isEmpty())
                .toList();
        roots.forEach(root -> root.descendants().forEach(members::add));
    }

    /** Asks first, so that spark-submit can withdraw its job from the cluster. */
    void terminate() {
        refresh();
        members.forEach(ProcessHandle::destroy);
        long start = System.nanoTime();
        try {
            while (!members.isEmpty() && System.nanoTime() - start < GRACE_NANOS) {
                Thread.sleep(50);
                refresh();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        members.forEach(ProcessHandle::destroyForcibly);
    }

    /** On Linux, Java's start time moves when the clock is set, and it takes a process that nobody has reaped for alive. */
    private static Optional<String> identityOf(ProcessHandle process) {
        if (!SystemUtils.IS_OS_LINUX) {
            return process.info().startInstant().map(start -> process.pid() + "@" + start.toEpochMilli());
        }
        try {
            String stat = Files.readString(Path.of("/proc", String.valueOf(process.pid()), "stat"), ISO_8859_1);
            String[] fields = StringUtils.split(StringUtils.substringAfterLast(stat, ')'));
            return fields.length <= START_FIELD || fields[0].equals("Z")
                    ? Optional.empty()
                    : Optional.of(process.pid() + "@" + fields[START_FIELD]);
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}

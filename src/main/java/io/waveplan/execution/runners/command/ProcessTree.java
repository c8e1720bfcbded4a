package io.waveplan.execution.runners.command;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A process and all that it has been seen to start. The system forgets a child whose parent has ended, and this doesn't. */
final class ProcessTree {
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final Set<ProcessHandle> members = new LinkedHashSet<>();

    ProcessTree(Process root) {
        members.add(root.toHandle());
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
}
